// The service worker: it keeps a copy of the whole site, and a rebuilt site takes that copy's place.

const SLOW_MS = 3000;

/** @param {{version: string, paths: string[]}} site */
export function keepOffline({ version, paths }) {
  const worker = /** @type {any} */ (self);
  const { scope } = worker.registration;
  const [ours, present] = [`vichinghi-lab ${scope} `, `vichinghi-lab ${scope} ${version}`];
  const addresses = paths.map((path) => scope + path);
  const isPage = (/** @type {string} */ address) => address.endsWith("/");

  async function copyAll() {
    const cache = await caches.open(present);
    for (const address of addresses) {
      // A file's name says what is in it, so one that an earlier build had is still good.
      const known = !isPage(address) && (await caches.match(address));
      await (known ? cache.put(address, known) : cache.add(new Request(address, { cache: isPage(address) ? "no-cache" : "force-cache" })));
    }
    await worker.skipWaiting();
  }

  async function takeOver() {
    for (const name of await caches.keys()) if (name.startsWith(ours) && name !== present) await caches.delete(name);
    await worker.clients.claim();
  }

  /** A page comes from the network if that answers soon. @param {string} address */
  async function answer(address) {
    const kept = await caches.match(address, { cacheName: present, ignoreVary: true });
    if (!kept) return fetch(address);
    if (!isPage(address)) return kept;
    const fresh = await fetch(address, { cache: "no-cache", redirect: "error", signal: AbortSignal.timeout(SLOW_MS) }).catch(() => null);
    return fresh?.ok ? fresh : kept;
  }

  worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(copyAll()));
  worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(takeOver()));
  worker.addEventListener("fetch", (/** @type {any} */ event) => {
    const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, "");
    if (addresses.includes(address)) event.respondWith(answer(address));
  });
}
