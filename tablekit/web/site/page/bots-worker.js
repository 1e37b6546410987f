// Where bots think. The first message has Python's files, and each later one is an errand.

import { download } from "./downloads.js";
import { install, startPython } from "./python.js";

self.onmessage = ({ data: { files, numpy } }) => {
  const starting = startPython(files).then((python) => {
    const fetchNumpy = async () => {
      const archive = await download(numpy).catch(() => null);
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
