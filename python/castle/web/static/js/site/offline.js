// The service worker: it keeps a whole build for use offline. `make site` puts BUILD before this.
// Every file but the page is in a folder named after its contents, so builds never mix.
/* biome-ignore-all lint/correctness/noUndeclaredVariables: BUILD, and a service worker's own */

const PATIENCE_MS = 3_000;
const { scope } = registration;
const PREFIX = `castle ${scope} `; // Another folder of this host may hold another copy.
const NAME = PREFIX + BUILD.name;

/** A host may give an error page or half a file, and the browser may have cached that. */
function checked([file, integrity]) {
  const get = (cache) => fetch(file, { integrity, cache });
  return caches.match(file).then((kept) => kept ?? get().catch(() => get("reload")));
}

async function keep() {
  const files = Object.entries(BUILD.files);
  const kept = (await caches.has(NAME)) ? await (await caches.open(NAME)).keys() : [];
  if (kept.length === files.length) return;
  const responses = await Promise.all(files.map(checked));
  const cache = await caches.open(NAME);
  await Promise.all(files.map(([file], at) => cache.put(file, responses[at])));
}

/** The build before this one stays, for a tab that still runs it. */
async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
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

addEventListener("install", (event) => event.waitUntil(keep().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => {
  const { request } = event;
  const [path] = request.url.split(/[?#]/);
  const file = path.startsWith(scope) ? path.slice(scope.length) : null;
  if (request.mode === "navigate" && ["", "index.html"].includes(file)) {
    event.respondWith(page());
    event.waitUntil(keep()); // Any page of this host may have emptied the caches.
  } else if (/^(table|pyodide)-/.test(file)) {
    event.respondWith(caches.match(path).then((kept) => kept ?? fetch(request)));
  }
});
