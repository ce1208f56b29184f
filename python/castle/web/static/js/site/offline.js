// The service worker: it keeps a whole build for use offline. `make site` puts BUILD before this.
// Every file but the page is in a folder named after its contents, so builds never mix.
/* biome-ignore-all lint/correctness/noUndeclaredVariables: BUILD, and a service worker's own */

const PATIENCE_MS = 3_000;
const { scope } = registration;
const PREFIX = `castle ${scope} `; // Another folder of this host may hold another copy.

async function keep() {
  const cache = await caches.open(PREFIX + BUILD.name);
  await Promise.all(
    BUILD.files.map(async (file) => {
      const unchanged = await caches.match(file);
      return unchanged ? cache.put(file, unchanged) : cache.add(file);
    }),
  );
  await skipWaiting();
}

async function dropOlder() {
  const isOlder = (name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD.name;
  await Promise.all((await caches.keys()).filter(isOlder).map((name) => caches.delete(name)));
  await clients.claim();
}

/** The host's page, which names the newest build; or failing that, the page of this one. */
async function page() {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE_MS);
  const response = await fetch(scope, { cache: "no-cache", signal: request.signal }).catch(
    () => {},
  );
  clearTimeout(timer);
  if (response?.ok && !response.redirected) return response;
  return new Response(BUILD.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

addEventListener("install", (event) => event.waitUntil(keep()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [path] = request.url.split(/[?#]/);
  const file = path.slice(scope.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(file)) event.respondWith(page());
  else if (path.startsWith(scope) && BUILD.files.includes(file)) {
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(request)));
  }
});
