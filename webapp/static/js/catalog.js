// Search as you type. Without this the form still works, a page at a time.

import { toast } from "./api.js";

const form = document.getElementById("finder");
let pause;
let pending;

async function refresh() {
  const url = new URL(form.action);
  url.search = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  pending?.abort();
  pending = new AbortController();
  try {
    const reply = await fetch(url, { signal: pending.signal });
    const found = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("found");
    if (!found) return location.assign(url); // an error page or the login, which explains itself
    const ordering = document.activeElement.name === "order";
    document.getElementById("found").replaceWith(found);
    if (ordering) found.querySelector("select")?.focus();
    const count = found.querySelectorAll(".recipe-card").length;
    document.getElementById("found-count").textContent = `Recipes shown: ${count}`;
    history.replaceState(null, "", url);
  } catch (error) {
    if (error.name !== "AbortError") toast("Trivet cannot be reached. Check the connection and try again.");
  }
}

document.addEventListener("input", (event) => {
  if (event.target.form !== form) return;
  clearTimeout(pause);
  pause = setTimeout(refresh, 200);
});
