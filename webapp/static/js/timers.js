// Kitchen timers. Each keeps the moment at which it ends, so a reload or a sleeping phone does not put it out.

import { element } from "./api.js";

const list = document.getElementById("timers");
const rows = new Map();
let timers = JSON.parse(sessionStorage.getItem("timers")) ?? [];
let sound;

const keep = () => sessionStorage.setItem("timers", JSON.stringify(timers));
const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

function clock(seconds) {
  const rest = `${twoDigits((seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
  return seconds >= 3600 ? `${Math.floor(seconds / 3600)}:${rest}` : rest;
}

function ring() {
  navigator.vibrate?.(300);
  if (!sound) return;
  for (const pause of [0, 0.25]) {
    const tone = new OscillatorNode(sound, { frequency: 880 });
    tone.connect(sound.destination);
    tone.start(sound.currentTime + pause);
    tone.stop(sound.currentTime + pause + 0.15);
  }
}

function addRow(timer) {
  const button = (text, ariaLabel, act) =>
    element("button", { type: "button", className: "button small", ariaLabel, onclick: () => (act(), keep(), tick()) }, text);
  const row = element(
    "li",
    {},
    element("strong", { role: "timer" }),
    element("span", {}, timer.label),
    button("+1 min", `Add a minute to ${timer.label}`, () => (timer.endsAt = Math.max(timer.endsAt, Date.now()) + 60_000)),
    button("Stop", `Stop ${timer.label}`, () => {
      timers = timers.filter((other) => other !== timer);
      row.remove();
    }),
  );
  rows.set(timer, row);
  list.append(row);
}

function tick() {
  const ended = timers.filter((timer) => timer.endsAt <= Date.now());
  for (const timer of timers) {
    const row = rows.get(timer);
    row.classList.toggle("ringing", ended.includes(timer));
    row.firstChild.textContent = ended.includes(timer) ? "Time’s up" : clock(Math.ceil((timer.endsAt - Date.now()) / 1000));
  }
  const alarm = ended.map(({ label }) => `Time is up: ${label}.`).join(" ");
  if (document.getElementById("alarm").textContent !== alarm) document.getElementById("alarm").textContent = alarm;
  if (ended.length) ring();
}

export function startTimer(label, seconds) {
  timers.push({ label, endsAt: Date.now() + seconds * 1000 });
  addRow(timers.at(-1));
  keep();
  tick();
}

// Browsers allow sound only after a tap.
document.addEventListener("click", () => (sound ??= new AudioContext()).resume());
timers.forEach(addRow);
tick();
setInterval(tick, 1000);
