// Starting Python in a worker, from files that the page has downloaded.

/** @typedef {import("pyodide").PyodideAPI} Python */
/** @typedef {Record<string, Blob>} Files By their addresses in the site. */

const FOLDER = "/site";

/**
 * Python, with tablekit, its libraries and the games.
 * @param {Files} files
 * @returns {Promise<Python>}
 */
export async function startPython(files) {
  /** @type {(name: string, type: string) => Response} */
  const unpacked = (name, type) => {
    const [, packed] = Object.entries(files).find(([at]) => at.endsWith(`/${name}.bin`)) ?? [];
    const content = packed?.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(content, { headers: { "Content-Type": type } });
  };
  /** @param {string} name */
  const imported = async (name) =>
    import(URL.createObjectURL(await unpacked(name, "text/javascript").blob()));
  const [loader, engine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));

  // Pyodide has no way to be handed its other two files. This also keeps it from any other host.
  self.fetch = async (url) => unpacked(String(url).split("/").pop() ?? "", "application/wasm");
  // It would wait for ever in a browser that is too old for it.
  const wasm = await unpacked("pyodide.asm.wasm", "").arrayBuffer();
  if (!WebAssembly.validate(wasm)) throw new Error("it needs a newer browser");
  /** @type {Python} */
  const python = await loader.loadPyodide({
    indexURL: self.location.origin,
    createPyodideModule: engine.default,
    lockFileContents: { info: { abi_version: "2026_0" }, packages: {} },
    packageBaseUrl: self.location.origin,
    env: { HOME: FOLDER, TABLEKIT_HOME: `${FOLDER}/home`, PYTHONDONTWRITEBYTECODE: "1" },
    stderr: console.warn,
  });
  for (const [address, file] of Object.entries(files)) {
    if (address.endsWith(".zip")) await install(python, file, address.startsWith("libraries/"));
  }
  python.runPython(`import sys; sys.path[0] = "${FOLDER}/lib"`);
  return python;
}

/**
 * Unpack a library's wheel, or the site's own archive.
 * @param {Python} python
 * @param {Blob} archive
 * @param {boolean} isLibrary
 */
export async function install(python, archive, isLibrary) {
  const libraries = python.runPython("import site; site.getsitepackages()[0]");
  const extractDir = isLibrary ? libraries : FOLDER;
  python.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir });
  python.runPython("import importlib; importlib.invalidate_caches()");
}
