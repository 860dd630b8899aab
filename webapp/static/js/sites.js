// While a sitemap is being read, keep each site's status line current without disturbing the rest of the page.

const PAUSE_MS = 2000;

async function refreshStandings() {
  const reply = await fetch(location.pathname);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  for (const line of document.querySelectorAll(".sites p[id]")) {
    const now = fresh.getElementById(line.id);
    if (now && now.innerHTML !== line.innerHTML) line.replaceChildren(...now.childNodes);
  }
}

while (document.querySelector("[data-reading]")) {
  await new Promise((resume) => setTimeout(resume, PAUSE_MS));
  // A failed look is simply repeated after the next pause.
  if (!document.hidden) await refreshStandings().catch(() => {});
}
