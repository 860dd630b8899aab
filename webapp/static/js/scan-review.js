// The review of a scan: lines to edit, their places on the photo, and no saving until each doubtful one is checked.

import { call } from "./api.js";

const form = document.getElementById("review");
const unchecked = () => [...form.querySelectorAll(".doubtful:has(:required:not(:checked))")];
const frameOf = (line) => document.getElementById(line?.dataset.place ?? "");
let edited = false;

function fit(area) {
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + 2}px`;
}

function count() {
  const open = unchecked();
  const next = document.getElementById("next-doubt");
  next.textContent = open.length ? `${open.length} to check` : "Nothing marked";
  next.disabled = !open.length;
  for (const frame of document.querySelectorAll(".photos rect")) {
    frame.classList.toggle("doubtful", open.some((line) => frameOf(line) === frame));
  }
}

function addLine(list, after) {
  const line = list.nextElementSibling.content.firstElementChild.cloneNode(true);
  after ? after.after(line) : list.append(line);
  line.querySelector("textarea").focus();
  return line.querySelector("textarea");
}

function removeLine(line) {
  const neighbour = line.nextElementSibling ?? line.previousElementSibling;
  (neighbour?.querySelector("[data-remove]") ?? line.closest("section").querySelector("[data-add]")).focus();
  line.remove();
  edited = true;
  count();
}

/** Enter splits a line at the caret, which also mends two ingredients that were read as one. */
function split(area) {
  const line = area.closest(".line");
  const rest = addLine(line.parentElement, line);
  [area.value, rest.value] = [area.value.slice(0, area.selectionStart).trim(), area.value.slice(area.selectionEnd).trim()];
  [area, rest].forEach(fit);
  edited = true;
}

function goTo(line) {
  line.scrollIntoView({ block: "center" });
  line.querySelector("textarea").focus();
}

function showOnPhoto(line) {
  document.querySelector(".photos .current")?.classList.remove("current");
  const frame = frameOf(line);
  if (!frame) return;
  frame.classList.add("current");
  const pages = frame.closest(".pages");
  const offset = frame.getBoundingClientRect().top - pages.getBoundingClientRect().top;
  pages.scrollBy({ top: offset - pages.clientHeight / 3 });
}

function typed() {
  const values = new FormData(form);
  const lines = (name) => values.getAll(name).flatMap((text) => text.split(/\r?\n/));
  const minutes = (name) => (values.get(name) ? Number(values.get(name)) : null);
  return Object.fromEntries([
    ...["title", "yields", "description"].map((name) => [name, values.get(name)]),
    ...["ingredients", "directions"].map((name) => [name, lines(name)]),
    ...["prep_minutes", "cook_minutes", "total_minutes"].map((name) => [name, minutes(name)]),
  ]);
}

async function save(event) {
  event.preventDefault();
  const problem = form.querySelector(".save-bar [role=alert]");
  try {
    const { recipe_id: id } = await call("PUT", form.action, typed());
    edited = false;
    location.assign(form.dataset.then.replace("RECIPE", id));
  } catch (error) {
    Object.assign(problem, { textContent: error.message, hidden: false });
  }
}

function start() {
  form.addEventListener("submit", save);
  form.addEventListener("focusin", ({ target }) => showOnPhoto(target.closest(".line")));
  form.addEventListener("input", ({ target }) => {
    edited = true;
    if (target.matches("textarea")) {
      fit(target);
      const checked = target.closest(".doubtful")?.querySelector(":required");
      if (checked) checked.checked = true;
    }
    count();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches(".line textarea")) return;
    event.preventDefault();
    split(event.target);
  });
  form.addEventListener("click", ({ target }) => {
    if (target.closest("[data-remove]")) removeLine(target.closest(".line"));
    else if (target.closest("[data-add]")) addLine(target.closest("section").querySelector(".lines"));
    else if (target.id === "next-doubt") goTo(unchecked()[0]);
  });
  const fitAll = () => form.querySelectorAll("textarea").forEach(fit);
  addEventListener("resize", fitAll);
  addEventListener("beforeunload", (event) => edited && event.preventDefault());
  fitAll();
  count();
}

if (form) start();
