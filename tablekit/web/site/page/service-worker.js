// Serves what downloads.js has kept. Only the first page is asked for again, to find a new version.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PATIENCE_MS = 4000;

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (event) => {
  const { request } = event;
  const isFirstPage = [scope, `${scope}index.html`].includes(request.url.split(/[?#]/)[0]);
  if (isFirstPage) event.respondWith(newest(request));
  else if (request.mode !== "navigate") event.respondWith(keptOrFetched(request));
};

/** @param {Request | string} request */
const kept = (request) => caches.match(request, { cacheName: scope, ignoreVary: true });

/** @param {Request} request */
async function keptOrFetched(request) {
  return (await kept(request)) ?? fetch(request);
}

/** @param {Request} request */
async function newest(request) {
  const fetched = fetch(new Request(request, { cache: "no-cache" }));
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fetched.catch(() => null), late]);
  return answer?.status < 400 ? answer : ((await kept(scope)) ?? fetched);
}
