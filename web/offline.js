// The static site's service worker. `build` puts the site's version and its files in the first two constants.

const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// One host may have several copies of the site.
const PREFIX = `crossroads ${worker.registration.scope} `;

/** @param {string} file */
async function storeFile(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file}: ${response.status}`);
  const cache = await caches.open(PREFIX + VERSION);
  // Some hosts redirect `index.html` to `./`, or the other way. A browser refuses a page that a service worker got
  // through a redirect, so the body is stored in a new response.
  await cache.put(file, new Response(response.body, { headers: response.headers }));
}

// A new version takes over once the old one's tabs are closed, so that no page mixes the files of two.
worker.addEventListener("install", (event) => event.waitUntil(Promise.all(["./", ...FILES].map(storeFile))));

worker.addEventListener("activate", (event) => {
  const takeOver = async () => {
    const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + VERSION);
    await Promise.all(old.map((name) => caches.delete(name)));
    await worker.clients.claim();
  };
  event.waitUntil(takeOver());
});

worker.addEventListener("fetch", (event) => {
  const stored = caches.match(event.request, { cacheName: PREFIX + VERSION, ignoreSearch: true });
  event.respondWith(stored.then((response) => response ?? fetch(event.request)));
});
