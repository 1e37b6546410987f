// The props of each card, stack, seat and button that stands for one of the server's choices.

import { spoken } from "../table/cards.js";
import { hintOf } from "./hints.js";

/** @import { Chooser } from "./choosing.js" */
/**
 * These are described in docs/protocol.md.
 * @typedef {[kind: string, value: string, stack: string, nth: number]} Spot
 * @typedef {{ spot: Spot, label: string, refusal?: string, moves?: string[], look?: string,
 *   group?: string, position?: number, in_set?: boolean, repeats?: boolean, cell?: number[],
 *   colour?: string, laid?: Stack, taken?: number }} Tap
 * @typedef {{ action: string, label: string, low: number, high: number, only: number[] }} Numbers
 * @typedef {{ action: string, label: string, asks: string, longest: number, examples: string[] }} Blank
 * @typedef {{ chosen: Spot[], taps: Tap[], moves: string[], asks: string, is_open_ended: boolean,
 *   numbers: Numbers?, blank: Blank? }} Choices
 * @typedef {{ key: string, count: number, cards: any[], marks?: any[] }} Stack
 */

export const keyOf = JSON.stringify;

export class Targets {
  /** The labels of the taps that the table has drawn. The action bar offers the rest. */
  drawn = new Set();

  /** @param {Chooser} chooser @param {Choices} opening @param {Choices} choices */
  constructor(chooser, opening, choices) {
    this.chooser = chooser;
    this.choices = choices;
    this.next = new Map(choices.taps.map((tap) => [keyOf(tap.spot), tap]));
    this.first = new Map(opening.taps.map((tap) => [keyOf(tap.spot), tap]));
    this.hinted = new Set(hintOf(chooser.room)?.suggestion?.spots.map((spot) => keyOf(spot)));
    /** The keys of the stacks in which something is to be chosen. */
    this.stacks = new Set([...opening.taps, ...choices.taps].map(({ spot }) => spot[2]));
    /** The angles at which a card may be laid, and the one at which it is being tried. */
    this.angles = choices.taps.filter(({ laid, spot }) => laid && spot[0] === "value");
    this.turning = this.angles[chooser.turns % this.angles.length];
  }

  /** A card that is chosen next, or that begins another move. @param {Stack} pile @param {number} at */
  forCard({ key, count, cards, marks }, at) {
    const nameAt = (/** @type {number} */ index) => cards[index]?.name ?? "";
    let nth = 0;
    for (let later = at + 1; later < count; later++) nth += Number(nameAt(later) === nameAt(at));
    const spot = keyOf(["card", nameAt(at), key, nth]);
    const tap = this.next.get(spot) ?? this.first.get(spot);
    if (!tap) return null;
    const props = this.#drawn(tap, this.#toRead(key, cards[at], marks?.[at]));
    if (tap.taken) return { ...props, taken: tap.taken };
    const label = `Card ${tap.position}: ${spoken(cards[at], marks?.[at])}`;
    return tap.position ? { ...props, "aria-label": label } : props;
  }

  /**
   * A whole stack. It gives way to the `cards` in it that can be tapped, unless it is wanted.
   * @param {Stack} pile @param {unknown[]} cards
   */
  forStack({ key, cards: faces }, cards) {
    const tap = this.onStack(key);
    if (tap && key === this.turning?.laid?.key && this.angles.length > 1) {
      const onclick = () => this.chooser.turn();
      return { ...this.#drawn(tap, null), class: { chosen: true, repeats: true }, onclick };
    }
    if (!tap || (cards.some(Boolean) && tap.look !== "wanted")) return null;
    return this.#drawn(tap, tap.moves?.[0].includes(" ") && this.#toRead(key, faces.at(-1)));
  }

  /** @param {string} key */
  onStack(key) {
    return this.next.get(keyOf(["stack", "", key, 0]));
  }

  /** @param {number} seat */
  forSeat(seat) {
    const tap = this.next.get(keyOf(["seat", `p${seat + 1}`, "", 0]));
    return tap && this.propsOf(tap);
  }

  /** What is refused stays a button, since a tap on it is how one learns why. @param {Tap} tap */
  propsOf(tap, toRead = null) {
    const { refusal, look = "", repeats } = tap;
    const onclick = () => this.chooser.tap(tap, toRead);
    if (this.chooser.isChosen(tap))
      return { class: { chosen: true, repeats }, "aria-pressed": "true", onclick };
    if (!refusal) {
      const looks = { wanted: look === "wanted", lesser: look === "lesser", repeats };
      const hinted = this.hinted.has(keyOf(tap.spot));
      return { class: { offered: true, hinted, ...looks }, onclick };
    }
    return { class: { dimmed: true }, "aria-description": `Not now: ${refusal}`, onclick };
  }

  /** @param {Tap} tap @param {any} toRead */
  #drawn(tap, toRead) {
    this.drawn.add(tap.label);
    return this.propsOf(tap, toRead);
  }

  /**
   * A finger cannot hover, so a card that has something to read is shown large before it is played.
   * @param {string} key @param {any} face @param {any} [marks]
   */
  #toRead(key, face, marks) {
    const own = this.chooser.room.playback.scene.own?.areas ?? [];
    const isOwn = own.some(
      (/** @type {{ stacks: Stack[] }} */ { stacks }) => stacks[0].key === key,
    );
    const isWordy = face?.text || marks?.note || (!isOwn && face?.details && !face.indexed);
    return isWordy ? { face, marks } : null;
  }
}
