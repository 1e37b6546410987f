// The score sheet: what each side scored in each hand, from the points between deals in the log.

import { h } from "../dom.js";
import { sum } from "../layout/measures.js";
import { token } from "./seats.js";

const MOST_HANDS = 4;
const MOST_NOTES = 8;

/** The sheet for the hand that a log ends with, given the scene and the lines that came after. */
export function sheetOf(lines, scene, later = []) {
  const starts = lines.flatMap(({ kind }, at) => (kind === "deal" ? [at] : []));
  const hands = starts.map((start, at) => lines.slice(start, starts[at + 1]));
  const pointsIn = (some, seat) =>
    sum(some.flatMap(({ points }) => points.filter(([who]) => who === seat).map(([, n]) => n)));
  const panels = [scene.own, ...scene.others].filter(Boolean).sort((a, b) => a.seat - b.seat);
  // Partners share a row, unless they keep scores of their own.
  const sides = panels
    .map((one) => panels.filter(({ team, score }) => team === one.team && score === one.score))
    .filter((members, at) => members[0] === panels[at]);
  const rows = sides.map((members) => ({
    members,
    hands: hands.map((hand) => pointsIn(hand, members[0].seat)),
    total: Number(members[0].score) - pointsIn(later, members[0].seat),
  }));
  const lastMove = lines.findLastIndex(({ kind }) => kind === "move" || kind === "call");
  const notes = lines
    .slice(lastMove + 1)
    .filter(({ kind }) => !kind)
    .slice(-MOST_NOTES);
  return { rows, notes, hands: hands.length, isScored: rows.some((row) => row.hands.at(-1)) };
}

/** The sheet that is shown between two hands. */
export function scoreSheet(sheet) {
  return h(
    "section.paper.score-sheet",
    {},
    h("h2", {}, `Hand ${sheet.hands}`),
    scores(sheet, sheet.hands),
    remarks(sheet.notes),
  );
}

export function remarks(lines) {
  return h(
    "ul.remarks",
    {},
    lines.map(({ text }) => h("li", {}, text)),
  );
}

/** A row for each side, with the last few of so many hands. A row may have a `place`. */
export function scores({ rows }, hands) {
  const shown = Array.from({ length: hands }, (_, at) => at).slice(-MOST_HANDS);
  const isScored = hands > 0 || rows.some(({ total }) => total);
  const number = (value) => String(Number(value.toFixed(2))).replace("-", "−");
  const row = ({ members, hands: points, total, place, hasWon }) =>
    h(
      "tr",
      { class: { won: hasWon } },
      h(
        "th",
        { scope: "row" },
        h(
          "div",
          {},
          place && h("small", {}, place),
          token(members[0]),
          h("span", {}, members.map(({ name }) => name).join(" & ")),
        ),
      ),
      shown.map((at) => h("td", { class: { last: at === hands - 1 } }, number(points[at]))),
      isScored && h("td.total", {}, number(total)),
    );
  const titles = [
    ...shown.map((at) => (shown.length > 1 ? at + 1 : "Hand")),
    hands ? "Total" : "Score",
  ];
  return h(
    "table.scores",
    {},
    isScored &&
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td"),
          titles.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
    h("tbody", {}, rows.map(row)),
  );
}
