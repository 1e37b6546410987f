// Where bots think. The first message has Python's files, and each later one is an errand.

import { install, startPython } from "./python.js";

self.onmessage = ({ data: { files, numpy, home } }) => {
  const fetchFile = self.fetch.bind(self);
  const starting = startPython(files).then((python) => {
    const fetchNumpy = async () => {
      const archive = await kept(numpy, home, fetchFile).catch(() => null);
      if (archive) await install(python, archive, true);
      return Boolean(archive);
    };
    return python.pyimport("tablekit.web.site.inside.bots").Thinker(fetchNumpy);
  });
  self.onmessage = async ({ data: errand }) => {
    const choice = await (await starting).answer(errand);
    self.postMessage(choice.toJs());
    choice.destroy();
  };
};

/**
 * A file that is fetched when it is first needed, and kept for playing offline.
 * @param {string} address
 * @param {string} home
 * @param {typeof fetch} fetchFile
 */
async function kept(address, home, fetchFile) {
  const cache = await self.caches?.open(home).catch(() => undefined);
  const response = (await cache?.match(home + address)) ?? (await fetchFile(home + address));
  if (!response.ok) return null;
  const blob = await response.blob();
  await cache?.put(home + address, new Response(blob)).catch(() => {});
  return blob;
}
