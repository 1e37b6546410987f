// The page's side of the worker that has the tables. It stands in for the network.

import { backend } from "../../client/net/backend.js";
import { download, home, keepForOffline } from "./downloads.js";
import { site } from "./site.js";

/** @typedef {import("../../client/net/backend.js").Socket} Socket */

/** The part of the wait that is downloading. Python takes the rest to start. */
const DOWNLOADING = 0.5;
const PICTURE = /site:(pictures\/[\w.]+)/g;

export class Engine {
  /** From 0 to 1. */
  progress = 0;
  isDownloaded = false;
  isReady = false;
  /** Whether the browser lets nothing be stored. */
  isForgetful = false;
  isElsewhere = false;
  failure = "";
  #worker = new Worker(new URL("tables-worker.js", import.meta.url), { type: "module" });
  #tabs = new BroadcastChannel(home);
  /** @type {Map<string, string | Promise<string>>} */
  #drawings = new Map();

  /** @param {() => void} changed Called whenever one of the public fields has. */
  constructor(changed) {
    /** @param {Partial<Engine>} news */
    const note = (news) => {
      Object.assign(this, news);
      changed();
    };
    this.#tabs.postMessage("opened");
    this.#tabs.onmessage = () => {
      this.#worker.terminate();
      note({ isElsewhere: true });
    };
    this.#worker.onmessage = ({ data }) => note(data);
    this.#worker.onerror = ({ message }) => note({ failure: message ?? "a file did not load" });
    this.#start(note).catch((error) => note({ failure: error.message }));
    backend.socket = (route) => this.#socket(route);
    backend.fetch = (route, request) => this.#fetch(route, request);
  }

  /**
   * Where the picture of a route can be had.
   * @param {string} route
   */
  drawing(route) {
    const drawn = async () => {
      const response = await this.#fetch(route);
      const svg = new Blob([await withPictures(await response.text())], { type: "image/svg+xml" });
      this.#drawings.set(route, URL.createObjectURL(svg));
      if (!response.ok) this.#drawings.delete(route);
      return this.#drawings.get(route) ?? "data:,";
    };
    if (!this.#drawings.has(route)) this.#drawings.set(route, drawn());
    return this.#drawings.get(route) ?? "";
  }

  /** @param {(news: Partial<Engine>) => void} note */
  async #start(note) {
    const total = Object.values(site.first).reduce((sum, size) => sum + size);
    /** @param {number} bytes */
    const count = (bytes) => note({ progress: this.progress + (DOWNLOADING * bytes) / total });
    const wanted = Object.entries(site.first).map(async ([at, size]) => [at, await download(at, count, size)]);
    const files = Object.fromEntries(await Promise.all(wanted));
    this.#worker.postMessage({ files, home, numpy: site.numpy });
    keepForOffline(site).catch((error) => console.warn("This will not work offline:", error));
    while (!this.isReady && !this.failure && !this.isElsewhere) {
      note({ isDownloaded: true, progress: this.progress + (1 - this.progress) / 16 });
      await new Promise((resume) => setTimeout(resume, 250));
    }
  }

  /**
   * Begin an ASGI request or socket. The result sends it an event.
   * @param {object} scope
   * @param {string} route
   * @param {(event: any) => void} hear
   */
  #connect(scope, route, hear) {
    const { port1, port2 } = new MessageChannel();
    const [path, query = ""] = `/${route}`.split("?");
    this.#worker.postMessage(JSON.stringify({ ...scope, path, query_string: query }), [port2]);
    port1.onmessage = ({ data }) => hear(data);
    return (/** @type {object} */ event) => port1.postMessage(JSON.stringify(event));
  }

  /**
   * @param {string} route
   * @param {RequestInit} [request]
   * @returns {Promise<Response>}
   */
  #fetch(route, request) {
    const { method = "GET", body = "" } = request ?? {};
    /** @type {ResponseInit} */
    let start;
    return new Promise((resolve) => {
      const send = this.#connect({ type: "http", method }, route, (event) => {
        if (event.type === "http.response.body") return resolve(new Response(event.body, start));
        /** @param {Uint8Array[]} header */
        const decoded = (header) => header.map((part) => new TextDecoder().decode(part));
        start = { status: event.status, headers: event.headers.map(decoded) };
      });
      send({ type: "http.request", body });
    });
  }

  /**
   * @param {string} route
   * @returns {Socket}
   */
  #socket(route) {
    const send = this.#connect({ type: "websocket" }, route, ({ type, text }) => {
      if (type === "websocket.accept") socket.onopen?.();
      else if (type === "websocket.send") socket.onmessage?.({ data: text });
      else socket.onclose?.();
    });
    /** @type {Socket} */
    const socket = {
      send: (text) => send({ type: "websocket.receive", text }),
      close() {
        socket.onopen = null;
        send({ type: "websocket.disconnect", code: 1000 });
      },
    };
    send({ type: "websocket.connect" });
    return socket;
  }
}

/**
 * A drawing with its photos in it, since an image can load nothing for itself.
 * @param {string} svg
 */
async function withPictures(svg) {
  for (const [name, address] of svg.matchAll(PICTURE)) {
    const reader = new FileReader();
    const photo = await download(address).catch(() => new Blob());
    reader.readAsDataURL(new Blob([photo], { type: `image/${address.split(".").pop()}` }));
    await new Promise((resolve) => (reader.onloadend = resolve));
    svg = svg.replace(name, String(reader.result));
  }
  return svg;
}
