// Where the tables are. The first message has Python's files. Each later one is an ASGI scope, with
// a port for its events.

import { startPython } from "./python.js";
import { takeShelf } from "./shelf.js";

/** @typedef {import("pyodide/ffi").PyProxy} PyProxy */

const SIGINT = 2;
const GLANCES = 200;
const AGAIN_MS = 1000;

self.onmessage = async ({ data: details }) => {
  try {
    const tables = await openTables(details);
    self.onmessage = ({ data: scope, ports: [port] }) => {
      const hear = tables.connect(scope, (/** @type {PyProxy} */ event) => {
        port.postMessage(event.toJs({ dict_converter: Object.fromEntries }));
      });
      port.onmessage = ({ data }) => hear(data);
    };
    self.postMessage({ isReady: true });
  } catch (error) {
    console.error(error);
    self.postMessage({ failure: String(error).trim().split("\n").pop() });
  }
};

/** @param {{files: import("./python.js").Files, home: string}} details */
async function openTables(details) {
  const shelf = await takeShelf(details.home).catch(() => null);
  if (!shelf) self.postMessage({ isForgetful: true });
  const startBots = botsStarter(details);
  const python = await startPython(details.files);
  return python.pyimport("tablekit.web.site.inside.tables").opened({
    kept: shelf?.kept,
    keep: async (/** @type {PyProxy} */ content) => (await shelf?.keep(content.toJs())) ?? "",
    startBots,
    setAlarm: alarmFor(python),
  });
}

/**
 * The first of the bots' workers starts at once, so that it is ready when the tables are.
 * @param {object} details
 */
function botsStarter(details) {
  const started = () => {
    const worker = new Worker(new URL("bots-worker.js", import.meta.url), { type: "module" });
    worker.postMessage(details);
    return worker;
  };
  const spare = [started()];
  return (/** @type {import("pyodide/ffi").PyCallable} */ borrowed) => {
    const [worker, hear] = [spare.pop() ?? started(), borrowed.copy()];
    worker.onmessage = ({ data }) => /** @type {Function} */ (/** @type {unknown} */ (hear))(data);
    return {
      send: (/** @type {PyProxy} */ errand) => worker.postMessage(errand.toJs()),
      stop: () => worker.terminate(),
    };
  };
}

/**
 * Python keeps looking at a buffer for signals. A real one would need headers that static hosts do
 * not send, so this one looks at the clock.
 * @param {import("./python.js").Python} python
 */
function alarmFor(python) {
  let [due, glances] = [Infinity, 0];
  const buffer = {
    get 0() {
      if (++glances % GLANCES || performance.now() < due) return 0;
      due = performance.now() + AGAIN_MS;
      return SIGINT;
    },
    set 0(_) {},
  };
  python.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (buffer)));
  return (/** @type {number} */ seconds) => void (due = performance.now() + 1000 * seconds);
}
