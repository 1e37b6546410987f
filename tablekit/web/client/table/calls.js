// What each player has just said or done, in a bubble at their name, with pictures where it can.

import { card } from "./cards.js";
import { capital, h } from "../dom.js";
import { clamp, px, sum } from "../layout/measures.js";
import { token } from "./seats.js";

const [NARROWEST_EM, WIDEST_EM] = [8.5, 10.5];
const [USUAL_EM, TALLEST_EM] = [3.5, 7.5];
const MOST_HIDDEN = 0.2;

/**
 * The calls on show once some more lines have come, as each seat's line.
 * @param {Map<number, any>} calls @param {any[]} lines
 */
export function withCalls(calls, lines) {
  const later = new Map(calls);
  for (const line of lines) {
    if (["deal", "sheet"].includes(line.kind)) later.clear();
    else if (line.call) for (const seat of line.call.seats) later.set(seat, line);
    else if (line.kind === "move") later.delete(line.seat);
  }
  return later;
}

/**
 * A seat's bubble, under its plate or, at the foot of the table, over it. A seat at the side has it
 * wherever it hides less of the middle, and no other seat. It fades, unless it is a move that nothing has
 * followed, and it hides no cards or counters.
 * @param {any} box @param {any} view @param {{width: number, height: number}} table @param {any} middle
 */
export function bubble(box, { room: { playback }, panels, em }, table, middle) {
  const line = playback.calls.get(box.panel.seat);
  const plate = box.parts.find((/** @type {any} */ { piece }) => piece.type === "plate");
  if (!line || !plate) return null;
  const { words, cards, other } = line.call;
  const [x, y] = [box.x + plate.x + plate.width / 2, box.y + plate.y];
  const width = clamp(NARROWEST_EM * em, box.width, WIDEST_EM * em);
  const within = width <= box.width ? box : { x: 0, width: table.width };
  const left = clamp(within.x, x - width / 2, within.x + within.width - width);
  const height = (cards.length ? TALLEST_EM : USUAL_EM) * em;
  const [over, under] = [y - height, y + plate.height].map((top) =>
    top < middle.y || top + height > table.height ? Infinity : hidden({ x: left, y: top, width, height }, middle),
  );
  const isBeside = y > middle.y && y < middle.y + middle.height;
  const isOwn = box.panel.seat === playback.scene.own?.seat;
  const isOver = isOwn || (isBeside && over !== under ? over < under : y > table.height / 2);
  const aimedAt = panels.find((/** @type {any} */ { seat }) => seat === other);
  const covered = { x: left, y: isOver ? y - height : y + plate.height, width, height };
  const isClear = hidden(covered, middle) + hidden(covered, box) < MOST_HIDDEN;
  const isLast = line === playback.log.at(-1) && (line.kind ? isClear && !isOwn : line.spotlight);
  const style = {
    left: px(left),
    width: px(width),
    [isOver ? "bottom" : "top"]: px(isOver ? table.height - y : y + plate.height),
    "z-index": 3 + playback.log.slice(-2).indexOf(line),
    "--seat": box.panel.colour,
    "--cards": cards.length + (aimedAt ? 1 : 0),
    "--tail": px(x - left),
  };
  return h(
    "div.call",
    {
      key: `${box.panel.seat} ${line.index}`,
      "aria-hidden": "true",
      "data-by": box.panel.seat,
      class: { over: isOver, last: isLast },
      style,
    },
    h(
      "div",
      {},
      cards.length > 0 &&
        h(
          "p.pictures.abreast",
          {},
          cards.map((/** @type {any} */ face) => card(face)),
          aimedAt && ["➜", token(aimedAt)],
        ),
      h("p.abreast", {}, capital(words), !cards.length && aimedAt && token(aimedAt)),
    ),
  );
}

/** How much of a block's pieces a box would cover, in shares of each. @param {any} box @param {any} block */
function hidden(box, block) {
  /** @param {any} part @param {string} start @param {string} size */
  const share = (part, start, size) => {
    const from = box[start] - block[start] - part[start];
    return Math.max(0, Math.min(from + box[size], part[size]) - Math.max(from, 0)) / (part[size] || 1);
  };
  return sum(block.parts.map((/** @type {any} */ part) => share(part, "x", "width") * share(part, "y", "height")));
}
