// The log.

import { h } from "../dom.js";
import { comparison } from "./reveal.js";
import { exhibit } from "./spotlight.js";

/** Lines of the log, the latest first. A `full` log sets its moments out, for these `panels`. */
export function log(lines, full, panels) {
  const item = (line) =>
    h(
      "li",
      {
        key: `${line.index} ${line.kind}`,
        class: {
          weighty: line.spotlight?.covers || line.kind === "deal",
          remark: line.kind === "remark",
          whisper: line.kind === "whisper",
        },
      },
      line.text,
      full && line.columns.length > 0 && comparison(line),
      full && line.spotlight && exhibit(line.spotlight, panels),
    );
  return h("ol.log", { "aria-label": "Log, latest first" }, told(lines).map(item).reverse());
}

/** Whether a line tells of a seat's move or, with no seat, of anyone's. */
export const isMoveOf = (own, { kind, seat, call }) =>
  ["move", "call"].includes(kind) && (!own || (call?.seats ?? [seat]).includes(own.seat));

/** The lines that are read, as a score sheet's are not. */
export const told = (lines) => lines.filter(({ kind }) => kind !== "sheet");
