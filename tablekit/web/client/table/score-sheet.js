// The score sheet, as the server has worked it out.

import { h } from "../dom.js";
import { token } from "./seats.js";

/**
 * @typedef {{name: string, seats: number[], hands: string[], total: string, place: number, won: boolean}} Side
 * @typedef {{rows: Side[], hands: number, notes: string[]}} Sheet
 */

const MOST_HANDS = 4;

/** A number with a true minus sign. @param {string} text */
export const signed = (text) => text.replace("-", "−");

/** The sheet that is shown between two hands. @param {Sheet} sheet @param {any[]} panels */
export function scoreSheet(sheet, panels) {
  return h(
    "section.paper.score-sheet",
    {},
    h("h2", {}, `Hand ${sheet.hands}`),
    remarks(sheet),
    scores(sheet, panels, sheet.hands),
  );
}

/** What the game said as it scored the last hand. @param {Sheet} sheet */
export function remarks({ notes }) {
  return h(
    "ul.remarks",
    {},
    notes.map((text) => h("li", {}, text)),
  );
}

/**
 * A row for each side, with the last few of so many hands.
 * @param {Sheet} sheet @param {any[]} panels @param {number} hands
 */
export function scores({ rows }, panels, hands) {
  const isScored = rows.some(({ total }) => total);
  const shown = Array.from({ length: isScored ? hands : 0 }, (_, at) => at).slice(-MOST_HANDS);
  const row = (/** @type {Side} */ side) =>
    h(
      "tr",
      { class: { won: side.won } },
      h(
        "th",
        { scope: "row" },
        h(
          "div.abreast",
          {},
          side.place > 0 && h("small", {}, side.place),
          token(panels.find(({ seat }) => seat === side.seats[0])),
          h("span", {}, side.name),
        ),
      ),
      shown.map((at) => h("td", { class: { last: at === hands - 1 } }, signed(side.hands[at]))),
      isScored && h("td.total", {}, signed(side.total)),
    );
  const titles = [
    ...shown.map((at) => (shown.length > 1 ? at + 1 : "Hand")),
    hands ? "Total" : "Score",
  ].map((text) => h("th", { scope: "col" }, text));
  return h(
    "table.scores",
    {},
    isScored && h("thead", {}, h("tr", {}, h("td", {}), titles)),
    h("tbody", {}, rows.map(row)),
  );
}
