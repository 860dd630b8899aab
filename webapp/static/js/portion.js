// Changing a recipe's size or units in place.

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[data-portion]");
  if (!link || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  const reply = await fetch(link.href).catch(() => null);
  const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
  const fresh = page && page.getElementById("portioned");
  if (!fresh) return location.assign(link.href);
  document.getElementById("portioned").replaceWith(fresh);
  history.replaceState(null, "", link.href);
  document.getElementById(link.id)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("portioned"));
});
