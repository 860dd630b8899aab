// The service worker. It always asks the network first, and keeps only what is needed in a shop or at the stove.

const FRAME = ["base", "shell", "components", "cooking"].map((name) => `/static/css/${name}.css`);
const SCRIPTS = ["page", "api", "live", "shopping", "cook", "timers", "portion"].map((name) => `/static/js/${name}.js`);
const FIXED = ["/offline", "/static/icons.svg", ...FRAME, ...SCRIPTS];
const KEPT_COOK_PAGES = 20;
const PATIENCE_MILLISECONDS = 6000;

addEventListener("install", (event) => {
  event.waitUntil(caches.open("trivet").then((cache) => cache.addAll(FIXED)));
  skipWaiting();
});
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

const isCookPage = (url) => new URL(url).pathname.endsWith("/cook");

async function keep(request, reply) {
  const cache = await caches.open("trivet");
  if (reply.ok) await cache.put(request, reply);
  else if (reply.status < 500) await cache.delete(request);
  const cookPages = (await cache.keys()).filter(({ url }) => isCookPage(url));
  await Promise.all(cookPages.slice(0, -KEPT_COOK_PAGES).map((old) => cache.delete(old)));
}

async function networkFirst(event) {
  const fresh = fetch(event.request).then((reply) => {
    event.waitUntil(keep(event.request, reply.clone()));
    return reply;
  });
  const kept = await caches.match(event.request, { ignoreVary: true });
  if (!kept) return fresh;
  // Away from home, a request to a home address hangs rather than fails.
  const patience = new Promise((done) => setTimeout(done, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fresh.catch(() => kept), patience]);
}

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const path = new URL(url).pathname;
  const isKept = FIXED.includes(path) || path === "/shopping" || isCookPage(url);
  if (method !== "GET" || !(isKept || mode === "navigate")) return;
  const reply = isKept ? networkFirst(event) : fetch(event.request);
  const offline = () => caches.match("/offline", { ignoreVary: true });
  event.respondWith(mode === "navigate" ? reply.catch(offline) : reply);
});
