// What the table stops to show: a moment's rows, a comparison, a score sheet or a whisper.

import { card, enlarge } from "./cards.js";
import { alone, button, capital, h } from "../dom.js";
import { isMoveOf } from "./log.js";
import { comparison } from "./reveal.js";
import { scoreSheet, signed } from "./score-sheet.js";
import { token } from "./seats.js";

/**
 * @typedef {object} Row
 * @property {any[]} cards
 * @property {string} words
 * @property {string} name
 * @property {number?} seat
 * @property {number[]} marked
 * @property {number[]} lit
 * @property {string} points
 * @property {boolean} won
 */

const MOST_IN_A_COLUMN = 5;

/**
 * The line that is on show over the table, with so many of its rows or pairs.
 * @param {{line: any, shown: number, isWhole: boolean}} spotlit @param {any[]} panels
 */
export function spotlight({ line, shown, isWhole }, panels) {
  const key = `${line.index} ${line.text}`;
  if (line.spotlight.sheet) return scoreSheet(line.spotlight.sheet, panels);
  if (line.columns.length) {
    const verdict = h("p.verdict", { class: { waiting: !isWhole } }, line.text);
    return h("section.paper.reveal", { key }, comparison(line, shown), verdict);
  }
  const isPrivate = line.kind === "whisper";
  return h(
    "section.paper.spotlight",
    { key, class: { private: isPrivate } },
    isPrivate && h("p.privacy", {}, "🔒 Only for you"),
    h("h2", {}, capital(line.text)),
    exhibit(line.spotlight, panels, isWhole ? Infinity : shown),
  );
}

/**
 * A moment's cards. Rows that are still to come keep their room, and who won is told last.
 * @param {{large: Row[], rows: Row[], total: string}} moment @param {any[]} panels
 */
export function exhibit({ large, rows, total }, panels, shown = Infinity) {
  const isWhole = shown === Infinity;
  const counting = isWhole ? rows.filter(({ won }) => won) : rows.slice(0, shown).slice(-1);
  const lit = [...large, ...counting].flatMap((row) => row.lit);
  let before = 0;
  const spread = (/** @type {Row} */ row) => {
    const marked = lit.map((at) => at - before);
    before += row.cards.length;
    const caption = `${row.name} ${row.words}`.trim();
    return h("figure", {}, fan(row.cards, marked), caption && h("figcaption", {}, caption));
  };
  const step = (/** @type {Row} */ row, /** @type {number} */ at) => {
    const panel = panels.find(({ seat }) => seat === row.seat);
    const isCounting = !row.name || counting.includes(row);
    return h(
      "li.abreast",
      { class: { waiting: at >= shown, won: isWhole && row.won } },
      panel && token(panel),
      h(
        "p",
        {},
        row.words && row.name && h("small", {}, row.name),
        h("b", {}, capital(row.words) || row.name),
      ),
      row.cards.length > 0 && fan(row.cards, isCounting && !isAllOf(row) ? row.marked : []),
      row.points && h("b.points", { class: { waiting: row.name && !isWhole } }, signed(row.points)),
    );
  };
  const columns = rows.length > MOST_IN_A_COLUMN && !rows.some(({ name }) => name) ? 2 : 1;
  const style = {
    "--large": large.reduce((count, row) => count + row.cards.length, 0),
    "--rows": Math.ceil(rows.length / columns),
    "--columns": columns,
  };
  const looks = {
    topped: large.length,
    double: columns > 1,
    sparse: rows.length < 2,
    wordy: rows.every(({ cards }) => !cards.length),
  };
  return h(
    "div.exhibit",
    { style, class: looks },
    large.length > 0 && h("div.spread", {}, large.map(spread)),
    rows.length > 0 && h("ol.rows", {}, rows.map(step)),
    total && h("p.total", { class: { waiting: !isWhole } }, "Total ", h("b", {}, total)),
  );
}

/** A button that shows the moments since the last move again. @param {any} room */
export function showAgain({ playback }) {
  /** @type {any[]} */
  const log = playback.log;
  const isDeep = (/** @type {any} */ { spotlight, columns }) =>
    spotlight?.rows.some((/** @type {Row} */ row) => row.points || row.cards.length) ||
    columns.some((/** @type {any} */ { cards }) => cards.length > 1);
  const last = log.map(isDeep).lastIndexOf(true);
  const isMove = log.map((line, at) => at < last && isMoveOf(null, line));
  const lines = log.slice(isMove.lastIndexOf(true) + 1, last + 1).filter(isDeep);
  const again = () => playback.showAgain(lines);
  return last >= 0 && !playback.isPaused && button("Last reveal", again, ".small.again");
}

/** Cards side by side, which overlap if they must. @param {any[]} cards @param {number[]} marked */
function fan(cards, marked) {
  const laid = cards.map((face, at) =>
    h(
      "li",
      {
        class: { marked: marked.includes(at), missed: marked.length && !marked.includes(at) },
        onclick: face && alone(() => enlarge(face, null)),
      },
      card(face),
    ),
  );
  return h("ol.laid", {}, laid);
}

/** Marks on all of a nameless row's cards are only there to light the large ones. @param {Row} row */
const isAllOf = (row) => !row.name && row.lit.length === row.cards.length;
