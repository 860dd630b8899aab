// Cook mode: the current step, ticked ingredients and the screen's wake lock. They outlive a reload of the tab.

import { startTimer } from "./timers.js";

const byId = (id) => document.getElementById(id);
const steps = () => [...document.querySelectorAll("[data-step]")];
const boxes = () => [...document.querySelectorAll(".ticks input")];
const storageKey = `cook:${byId("portioned").dataset.recipe}`;
const state = JSON.parse(sessionStorage.getItem(storageKey)) ?? { step: -1, ticked: [] };

function show() {
  const count = steps().length;
  steps().forEach((step, place) => (step.ariaCurrent = place === state.step ? "step" : null));
  boxes().forEach((box, place) => (box.checked = state.ticked.includes(place)));
  byId("place").textContent = state.step < 0 ? "Ingredients" : `Step ${state.step + 1} of ${count}`;
  byId("previous").disabled = state.step < 0;
  byId("next").hidden = state.step >= count - 1;
  byId("finish").hidden = !byId("next").hidden;
  sessionStorage.setItem(storageKey, JSON.stringify(state));
}

function goTo(place) {
  state.step = Math.max(-1, Math.min(place, steps().length - 1));
  show();
  (steps()[state.step] ?? document.body).scrollIntoView({ block: "start" });
}

async function keepAwake() {
  if (document.hidden) return;
  if (!navigator.wakeLock) {
    byId("awake").textContent = isSecureContext
      ? "This browser cannot keep the screen awake."
      : "The screen may sleep: browsers keep it awake only over HTTPS.";
    return;
  }
  const granted = await navigator.wakeLock.request("screen").catch(() => null);
  byId("awake").textContent = granted ? "The screen stays awake." : "The screen may sleep: the browser refused to keep it awake.";
}

document.addEventListener("click", ({ target }) => {
  const place = steps().indexOf(target.closest("[data-step]"));
  if (place < 0) return;
  state.step = place;
  show();
  const timer = target.closest("[data-seconds]");
  if (timer) startTimer(`Step ${place + 1}, ${timer.textContent}`, Number(timer.dataset.seconds));
});
document.addEventListener("change", () => {
  state.ticked = boxes().flatMap((box, place) => (box.checked ? [place] : []));
  show();
});
document.addEventListener("keydown", ({ key, altKey }) => {
  const way = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (way && !altKey) goTo(state.step + way);
});
byId("previous").onclick = () => goTo(state.step - 1);
byId("next").onclick = () => goTo(state.step + 1);
byId("finish").onclick = () => sessionStorage.removeItem(storageKey);
document.addEventListener("portioned", show);
document.addEventListener("visibilitychange", keepAwake);
show();
keepAwake();
