// How the page reaches its tables: over the network, unless a published site has put its own here.

/**
 * @typedef {object} Socket As much of a WebSocket as a connection uses.
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {Function?} [onopen]
 * @property {Function?} [onmessage]
 * @property {Function?} [onclose]
 *
 * @typedef {object} Backend
 * @property {(route: string) => Socket} socket
 * @property {(route: string, request?: RequestInit) => Promise<Response>} fetch
 * @property {(address: string) => string | Promise<string>} locate What a `src` or `href` becomes.
 */

/** @type {Backend} */
export const backend = {
  socket: (route) => new WebSocket(new URL(route, location.href.replace(/^http/, "ws"))),
  fetch: (route, request) => fetch(route, request),
  locate: (address) => address,
};
