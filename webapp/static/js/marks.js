// Saves a recipe's rating, tags and note as they change.

import { call } from "./api.js";

const form = document.getElementById("marks");
const status = form.querySelector('[role="status"]');
const changed = new Set();
let saving = Promise.resolve();

const READERS = {
  rating: (text) => Number(text),
  tags: (text) => text.split(","),
  note: (text) => text,
};

async function save() {
  const typed = new FormData(form);
  const names = [...changed];
  changed.clear();
  try {
    if (names.length) {
      const marks = Object.fromEntries(names.map((name) => [name, READERS[name](typed.get(name))]));
      const recipe = await call("PATCH", form.dataset.marks, marks);
      document.querySelector(".recipe-head [data-star]").setAttribute("aria-pressed", recipe.starred);
    }
    status.textContent = "Saved. Only you see these.";
  } catch (error) {
    names.forEach((name) => changed.add(name));
    status.textContent = `Not saved. ${error.message}`;
  }
}

form.addEventListener("input", (event) => {
  changed.add(event.target.name);
  status.textContent = "";
});

for (const kind of ["change", "submit"]) {
  form.addEventListener(kind, (event) => {
    event.preventDefault();
    saving = saving.then(save);
  });
}

addEventListener("beforeunload", (event) => changed.size && event.preventDefault());
