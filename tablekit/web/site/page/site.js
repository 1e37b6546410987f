// What `tablekit publish` says of this site. Addresses are relative to its first page.

/**
 * @typedef {{name: string, title: string, summary: string, facts: string}} Box
 *
 * @typedef {object} Site
 * @property {string} title
 * @property {Box[]} games
 * @property {string} app The folder of this version of the page.
 * @property {Record<string, number>} first What Python needs in order to start, with sizes.
 * @property {string | null} numpy
 * @property {string[]} page
 * @property {string[]} pictures
 */

/** @type {Site} */
export const site = JSON.parse(document.getElementById("site")?.textContent ?? "");
