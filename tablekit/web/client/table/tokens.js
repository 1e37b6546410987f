// Tokens: a disc and a count for each kind. A tap takes one more of them, or puts them back.

import { card } from "./cards.js";
import { alone, h, pressable } from "../dom.js";
import { clamp, placed, px } from "../layout/measures.js";

/**
 * @typedef {{ heaps: any, role: string, most: number, isTarget: boolean }} Piece
 * @typedef {{ piece: Piece, disc: number, x: number, y: number, width: number, height: number }} Box
 */

/** A disc's room, in its own widths. */
const STEP = 1.16;

/** @param {{ layout: string }} zone */
export const isTokens = ({ layout }) => layout === "tokens" || layout === "tally";

/**
 * Discs shrink to keep to one row, until they are too small to read, or to tap.
 * @param {Piece} piece @param {number} unit @param {number} room @param {{ em: number }} screen
 */
export function sizeOfTokens({ role, most, isTarget }, unit, room, { em }) {
  const least = (role === "shared" || isTarget ? 2.3 : 1.15) * em;
  const share = role === "shared" ? 0.62 : role === "other" ? 0.3 : 0.38;
  const disc = clamp(least, room / most / STEP, clamp(least, unit * share, 4 * em));
  const across = Math.min(most, Math.max(1, Math.floor(room / disc / STEP + 0.001)));
  return { disc, width: across * disc * STEP, height: Math.ceil(most / across) * disc * STEP };
}

/** @param {Box} box @param {{ choices: import("../choosing/targets.js").Targets }} view */
export function tokens(box, { choices }) {
  const { name, label, layout, stacks } = box.piece.heaps;
  const [stack] = stacks;
  /** @param {number} count @param {number} at */
  const heap = (count, at) => {
    const face = stack.cards[at];
    const claim = /** @type {any} */ (choices.forCard(stack, at)) ?? {};
    const { onclick, taken = 0, ...props } = claim;
    const said = `${count} ${face?.label ?? "face down"}${taken ? `, ${taken} chosen` : ""}`;
    return h(
      "div.heap",
      { key: face?.key ?? "", class: { none: !count }, onclick: alone(onclick) },
      card(face, { stack: stack.key, ...(onclick && pressable()), ...props, "aria-label": said }),
      count > 0 && h("b.count", { "aria-hidden": "true" }, count - taken),
      taken > 0 && h("b.order", { "aria-hidden": "true" }, taken),
    );
  };
  const style = { ...placed(box), "--w": px(box.disc) };
  const props = { key: name, role: "group", "aria-label": label, title: label, style };
  const data = { "data-stack": stack.key, "data-layout": layout };
  return h("div.heaps", { ...props, ...data }, stack.heaps.map(heap));
}
