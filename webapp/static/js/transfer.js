// Refuses an oversized file before it is sent, and shows that an upload is under way.
const form = document.querySelector("#import");
const input = form.elements.file;
const button = form.querySelector("button");
const maxBytes = Number(form.dataset.maxBytes);

function showBusy(busy) {
  button.disabled = busy;
  button.querySelector("span").textContent = busy ? "Uploading…" : "Import";
}

input.addEventListener("change", () => {
  const tooLarge = input.files[0]?.size > maxBytes;
  input.setCustomValidity(tooLarge ? `An upload can have at most ${maxBytes / 1e6} MB. The owner can bring in a larger file with “trivet import”.` : "");
  input.reportValidity();
});
form.addEventListener("submit", () => showBusy(true));
addEventListener("pageshow", () => showBusy(false));
