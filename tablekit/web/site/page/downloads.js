// Fetching the site's files, and keeping them for playing offline.

/** Several sites may share a host. Each has its own matches and files, under its address. */
export const home = new URL("../../../", import.meta.url).href;

/** In a worker, starting Python replaces the usual one. */
const fetchFile = self.fetch.bind(self);

/** A page that came by plain HTTP has no cache, and a private window may refuse one. */
const opening = (async () => caches.open(home))().catch(() => undefined);

/**
 * One of the site's files: as it was kept, or else fetched and then kept.
 * @param {string} address
 * @param {(bytes: number) => void} [count] Hears of each part as it comes.
 * @param {number} [size] In bytes, if that is known.
 */
export async function download(address, count = () => {}, size = undefined) {
  const cache = await opening;
  const kept = await cache?.match(home + address);
  const response = kept ?? (await fetchFile(home + address).catch(() => null));
  if (!response?.ok || !response.body) throw new Error(`${address} could not be downloaded`);
  const parts = [];
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    count(part.value.length);
  }
  const blob = new Blob(parts, { type: response.headers.get("Content-Type") ?? "" });
  if (blob.size !== (size ?? blob.size)) throw new Error(`${address} did not come whole`);
  if (!kept) await cache?.put(home + address, new Response(blob)).catch(() => {});
  return blob;
}

/** Keep the rest of the site. An older version stays in use offline until this one is all here.
 * @param {import("./site.js").Site} site */
export async function keepForOffline(site) {
  const cache = await opening;
  if (!cache) return;
  await navigator.serviceWorker.register("service-worker.js");
  await Promise.all(site.page.map((address) => download(address)));
  const needed = [...site.page, ...Object.keys(site.first)];
  const have = new Set((await cache.keys()).map(({ url }) => url.slice(home.length)));
  if (!needed.every((address) => have.has(address))) return;
  await cache.put(home, new Response(await download(`${site.app}/site/page/index.html`)));
  const wanted = new Set(["", site.numpy, ...needed, ...site.pictures]);
  for (const address of have) if (!wanted.has(address)) await cache.delete(address);
  for (const address of site.pictures) if (!have.has(address)) await download(address);
}
