// The pages of a restaurant's records: slow forms say that they are busy, and a preview follows its choices.

const FOCUS = "service-import-focus";

for (const input of document.querySelectorAll("[data-time-zone]")) {
  input.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

for (const form of document.querySelectorAll("form[data-busy]")) {
  const button = form.querySelector("button");
  const label = [...button.childNodes];
  form.addEventListener("submit", () => {
    button.disabled = true;
    button.textContent = form.dataset.busy;
  });
  addEventListener("pageshow", () => {
    button.disabled = false;
    button.replaceChildren(...label);
  });
}

const choices = document.querySelector("form[data-follows]");
if (choices) {
  choices.addEventListener("change", (event) => {
    // Until the new preview is here, the import button would still act on the old choices.
    document.querySelector("form[data-busy] button")?.setAttribute("disabled", "");
    sessionStorage.setItem(FOCUS, event.target.name);
    choices.submit();
  });
  const changed = [...choices.elements].filter((input) => input.name === sessionStorage.getItem(FOCUS));
  (changed.find((input) => input.checked) ?? changed[0])?.focus();
  sessionStorage.removeItem(FOCUS);
}
