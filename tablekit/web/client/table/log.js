// The log.

import { h } from "../dom.js";
import { comparison } from "./reveal.js";

/** Lines of the log, the latest first. A `full` log sets its comparisons out. */
export function log(lines, full) {
  const item = (line) =>
    h(
      "li",
      {
        key: `${line.index} ${line.kind}`,
        class: {
          weighty: line.columns.length || line.kind === "deal",
          remark: line.kind === "remark",
        },
      },
      line.text,
      full && line.columns.length > 0 && comparison(line),
    );
  return h("ol.log", { "aria-label": "Log, latest first" }, lines.map(item).reverse());
}
