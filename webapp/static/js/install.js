const button = document.getElementById("install");
document.getElementById("insecure").hidden = isSecureContext;

addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  button.hidden = false;
  button.onclick = () => offer.prompt();
});
addEventListener("appinstalled", () => (button.hidden = true));
