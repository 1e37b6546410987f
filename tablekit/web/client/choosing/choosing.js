// Sending taps and moves. The server says what a tap means, and is asked one tap ahead.

import { enlarge } from "../table/cards.js";
import { keyOf, Targets } from "./targets.js";
import { hush, toast } from "../voice.js";

/** @import { Choices, Spot, Tap } from "./targets.js" */

/** @type {Choices} */
const NONE = {
  chosen: [],
  taps: [],
  moves: [],
  asks: "",
  is_open_ended: false,
  numbers: null,
  blank: null,
};

export class Chooser {
  /** The move, of those that can still be taken back, that is being moved about. @type {number?} */
  lifted = null;
  /** How many requests have been sent. */
  sent = 0;
  /** How often the card that is being laid has been turned. */
  turns = 0;
  /** The taps so far, which run ahead of those shown until the server answers. @type {Spot[]} */
  #tapped = [];
  /** @type {Choices?} */
  #shown = null;
  /** The choices after each list of taps, in this turn. @type {Map<string, Choices>} */
  #known = new Map();
  /** @type {Map<string, Promise<void>>} */
  #asked = new Map();
  #turn = "";
  /** @type {any} */
  #toRead = null;
  /** @type {Pick<Tap, "moves" | "repeats">[]} */
  #queue = [];
  #isSending = false;
  #isHolding = false;
  #isGathering = false;

  /** @param {any} room */
  constructor(room) {
    this.room = room;
  }

  /** The seat's controls, unless it is not for this browser to act just now. */
  get controls() {
    const { playback, table } = this.room;
    const isOurs = table && this.room.ownSeat && !this.room.ownSeat.bot && !playback.isPaused;
    return (isOurs && !this.#isGathering && playback.match?.controls) || null;
  }

  /** Whether a move has been begun. */
  get isBegun() {
    return this.#tapped.length > 0;
  }

  /** A card with something to read, while it waits to be confirmed. */
  get preview() {
    return this.#tapped.length === 1 && this.#shown?.is_open_ended === false && this.#toRead;
  }

  targets() {
    const opening = this.controls?.choices ?? NONE;
    const turn = opening === NONE ? "" : `${this.room.table.seat} ${this.room.playback.match.turn}`;
    if (turn !== this.#turn) {
      [this.#turn, this.#known, this.#asked] = [turn, new Map(), new Map()];
      [this.#tapped, this.#shown] = [[], null];
    }
    const choices = this.#shown ?? opening;
    const leadsOn = (/** @type {Tap} */ { refusal, moves, in_set, look }) =>
      !(refusal || moves || in_set || look === "chosen");
    if (choices.taps.some(leadsOn)) this.#ask(choices.chosen);
    this.#markBusy();
    return new Targets(this, opening, choices);
  }

  /** A second tap puts a spot back. @param {Tap} tap */
  isChosen({ spot, look }) {
    const unanswered = this.#tapped.slice(this.#shown?.chosen.length ?? 0);
    const times = unanswered.filter((each) => keyOf(each) === keyOf(spot)).length;
    return (look === "chosen") !== (times % 2 === 1);
  }

  /** Say why not, make its moves, or else go on from it. @param {Tap} tap @param {any} toRead */
  tap(tap, toRead = null) {
    if (tap.refusal && !this.#isWaiting) {
      // The server hears of it for the report of playtests.
      this.room.connection.ask({ type: "tried", move: tap.label, reason: tap.refusal });
      return toRead ? enlarge(toRead.face, toRead.marks, tap.refusal) : toast(tap.refusal);
    }
    const isNext = !this.#shown || this.#shown.taps.includes(tap) || tap.spot[0] !== "card";
    const before = isNext || this.#isWaiting ? this.#tapped : [];
    const isToWait = this.#isHolding || Boolean(toRead && !before.length);
    if (!before.length) this.#toRead = !tap.in_set && toRead;
    if (tap.moves && !isToWait && !this.#isWaiting) return this.#play(tap);
    return this.#goOn([...before, tap.spot], isToWait);
  }

  /** Choose something without playing it yet, as a finger does that drags it. @param {() => void} tap */
  holding(tap) {
    this.#isHolding = true;
    tap();
    this.#isHolding = false;
  }

  /** Wait until what has been tapped is on show. */
  async settled() {
    if (this.#isWaiting) await this.#ask(this.#tapped);
  }

  /** What was being held was only tapped after all. */
  tapped() {
    if (this.isBegun) this.#goOn(this.#tapped, Boolean(this.preview));
  }

  /** Let go of what was dragged, on no place in particular. @param {boolean} isMeant */
  release(isMeant) {
    const { moves, taps } = this.#shown ?? NONE;
    if (isMeant && moves.length) this.#play({ moves });
    else if (!taps.some(({ look, in_set }) => look === "chosen" && in_set)) this.cancel();
  }

  cancel() {
    this.lifted = null;
    this.#show(null);
  }

  turn() {
    this.turns += 1;
    this.room.draw();
  }

  /** @param {number} at */
  lift(at) {
    this.lifted = this.lifted === at ? null : at;
    this.#show(null);
  }

  resign() {
    if (!confirm("Resign, and lose this match?")) return;
    this.room.show(null);
    this.#send("move", { move: "resign" });
  }

  takeBack() {
    this.lifted = null;
    return this.#send("take_back", {});
  }

  /**
   * Put one of the moves that can be taken back in another position, or with null drop it.
   * @param {number} from @param {number?} to
   */
  shift(from, to) {
    const moves = this.controls.taken.map((/** @type {{ move: string }} */ { move }) => move);
    const moved = moves.splice(from, 1);
    if (to !== null) moves.splice(to, 0, ...moved);
    if (!this.#isSending) this.lifted = to;
    return this.#send("rearrange", { moves });
  }

  get #isWaiting() {
    return keyOf(this.#tapped) !== keyOf(this.#shown?.chosen ?? []);
  }

  /** @param {Spot[]} tapped @param {boolean} isToWait */
  async #goOn(tapped, isToWait) {
    [this.lifted, this.#tapped] = [null, tapped];
    if (!this.#known.has(keyOf(tapped))) {
      this.room.draw();
      await this.#ask(tapped);
      if (this.#tapped !== tapped) return;
    }
    const choices = this.#known.get(keyOf(tapped));
    if (choices?.moves.length && !isToWait) this.#play(choices);
    else this.#show(choices ?? this.#shown, choices !== undefined);
  }

  /** Learn the choices after some taps, and after each tap that could follow. @param {Spot[]} tapped */
  #ask(tapped) {
    const [known, key, { turn }] = [this.#known, keyOf(tapped), this.room.playback.match];
    /** @param {{ answer?: Choices[], reason?: string }} reply */
    const heard = ({ answer: [now, ...ahead] = [], reason }) => {
      if (now) known.set(key, now);
      for (const each of ahead) known.set(keyOf(each.chosen), each);
      if (!reason || tapped !== this.#tapped || known !== this.#known) return;
      this.#asked.delete(key);
      toast(reason);
    };
    const ask = () => this.room.connection.ask({ type: "choices", turn, tapped }).then(heard);
    if (!this.#asked.has(key)) this.#asked.set(key, ask());
    return this.#asked.get(key);
  }

  /** @param {Choices?} choices */
  #show(choices, isAllowed = true) {
    if (isAllowed) hush();
    this.turns = 0;
    this.#shown = choices?.chosen.length ? choices : null;
    this.#tapped = choices?.chosen ?? [];
    this.room.draw();
  }

  /**
   * Quick taps wait their turn, if they repeat or the move before has left the same decision open.
   * @param {Pick<Tap, "moves" | "repeats">} tap
   */
  async #play(tap) {
    const moves = tap.moves ?? [];
    this.#isGathering ||= moves.length > 1;
    this.cancel();
    if (this.#isSending) return void this.#queue.push(tap);
    const before = this.controls?.taken.length;
    let isDone = true;
    for (const move of moves) isDone &&= await this.#send("move", { move });
    this.#isGathering = false;
    this.room.draw();
    const isOpen = this.controls?.taken.length > before;
    const { taps } = /** @type {Choices} */ (this.controls?.choices ?? NONE);
    const offered = taps.map((each) => keyOf(each.moves));
    const [next, ...later] = this.#queue
      .filter((each) => isDone && offered.includes(keyOf(each.moves)))
      .filter((each) => each.repeats || (isOpen && keyOf(each.moves) !== keyOf(moves)));
    this.#queue = later;
    if (next) this.#play(next);
  }

  #markBusy() {
    const isBusy = this.#isSending || this.#isGathering || this.#isWaiting;
    this.room.page.toggleAttribute("data-busy", isBusy);
  }

  /** @param {string} type @param {object} fields @returns {Promise<boolean>} */
  async #send(type, fields) {
    if (this.#isSending) return false;
    this.#isSending = true;
    this.sent += 1;
    this.#markBusy();
    const isDone = await this.room.ask(type, { turn: this.room.playback.match.turn, ...fields });
    this.#isSending = false;
    this.#markBusy();
    if (type !== "move") this.#queue = [];
    return isDone;
  }
}
