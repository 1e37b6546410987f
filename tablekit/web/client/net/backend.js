// How the page reaches its tables: over the network, unless a published site has put its own here.

/**
 * @typedef {Pick<WebSocket, "send" | "close" | "onopen" | "onmessage" | "onclose">} Socket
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
