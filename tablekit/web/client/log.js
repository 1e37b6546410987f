// The log, and the comparisons in it.

import { card } from "./cards.js";
import { h } from "./dom.js";

/** Lines of the log, the latest first. A `full` log sets its comparisons out. */
export function log(lines, full) {
  const item = (line) =>
    h(
      "li",
      { key: line.index, class: { weighty: line.columns.length } },
      line.text,
      full && line.columns.length > 0 && comparison(line),
    );
  return h("ol.log", { "aria-label": "Log, latest first" }, lines.map(item).reverse());
}

/** Piles side by side, with so many positions turned up. */
export function comparison({ columns, notes }, shown = Infinity) {
  const depth = Math.max(...columns.map((column) => column.cards.length));
  const cell = (face, isShown) => face && card(isShown ? face : null, { key: isShown });
  // Between two piles, a note says how they compare.
  const withNote = (cells, note) =>
    !notes.length ? cells : cells.length === 2 ? [cells[0], note, cells[1]] : [cells, note];
  const row = (_, at) =>
    h(
      "tr",
      { class: { noted: at < shown && notes[at] } },
      withNote(
        columns.map(({ cards }) => h("td", {}, cell(cards[at], at < shown))),
        h("td.note", {}, at < shown && (notes[at] || "–")),
      ),
    );
  const titles = columns.map(({ title }) => h("th", { scope: "col" }, title));
  return h(
    "table.comparison",
    {},
    h("thead", {}, h("tr", {}, withNote(titles, h("td")))),
    h("tbody", {}, Array.from({ length: depth }, row)),
  );
}
