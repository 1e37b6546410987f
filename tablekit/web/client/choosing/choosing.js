// Making a move, one tap for each of its picks, and sending it.

import { Choices, isLegal } from "./choices.js";
import { Drafts } from "./drafts.js";
import { batchStep, listedStep } from "./steps.js";
import { hush } from "../voice.js";

export class Chooser {
  /** The move, of those that can still be taken back, that is being moved about. */
  lifted = null;
  /** How many requests have been sent. */
  sent = 0;
  /** The offers taken so far, each with the `spot` on the page where it was tapped. */
  #chosen = [];
  #drafts;
  #queue = [];
  #isSending = false;
  #isHolding = false;
  #isGathering = false;

  constructor(room) {
    this.room = room;
    this.#drafts = new Drafts(room);
  }

  /** The seat's controls, unless it is not for this browser to act just now. */
  get controls() {
    const { playback, table } = this.room;
    const isOurs = table && this.room.ownSeat && !this.room.ownSeat.bot && !playback.isPaused;
    return (isOurs && !this.#isGathering && playback.match?.controls) || null;
  }

  choices() {
    const isPossible = ({ offers, wholes, text, isPending }) =>
      text || isPending || [...offers, ...wholes].some(isLegal);
    // A pick that the server has refused is put back, and so are those that play has overtaken.
    while (this.#chosen.length && !this.#steps(this.#chosen).some(isPossible)) {
      this.#chosen = this.#chosen.slice(0, -1);
    }
    const chosen = this.#chosen.length ? this.#chosen : this.#forced([]);
    const choices = new Choices(this, chosen, this.#steps([]), this.#steps(chosen));
    this.#markBusy();
    return choices;
  }

  /** Take these picks. If they can be only one move, and there is nothing to read first, make it. */
  async choose(chosen) {
    this.lifted = null;
    const tapped = chosen.filter(({ isForced }) => !isForced);
    const isToWait = this.#isHolding || (tapped.length === 1 && tapped[0].toRead);
    if (this.#steps(chosen).some(({ isPending }) => isPending)) {
      this.#show(chosen);
      await this.#drafts.settled();
      if (this.#chosen !== chosen) return;
    }
    const forced = this.#forced(chosen);
    if (forced.length > chosen.length) return this.choose(forced);
    const only = !isToWait && this.#onlyMove(chosen);
    return only ? this.play(only) : this.#show(chosen);
  }

  /** Put a pick back. Of a set it goes alone, and otherwise those after it go too. */
  drop(at) {
    const chosen = this.#chosen;
    const end = chosen.findIndex(({ isInSet }, number) => number >= at && !isInSet);
    this.#show(chosen.slice(0, end < 0 ? undefined : end).filter((_, number) => number !== at));
  }

  /** Choose something without playing it yet, as a finger does that has begun to drag it. */
  holding(tap) {
    this.#isHolding = true;
    tap();
    this.#isHolding = false;
  }

  /** What was being held was only tapped after all. */
  tapped() {
    if (this.#chosen.length) this.choose(this.#chosen);
  }

  /** Let go of what was dragged, on no place in particular. */
  release(isMeant) {
    const only = isMeant && this.#onlyMove(this.#chosen);
    if (only) this.play(only);
    else if (!this.#chosen.at(-1)?.isInSet) this.cancel();
  }

  cancel() {
    this.lifted = null;
    this.#show([]);
  }

  lift(at) {
    this.lifted = this.lifted === at ? null : at;
    this.#show([]);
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

  /** Put one of the moves that can be taken back in another position, or with null drop it. */
  shift(from, to) {
    const moves = this.controls.taken.map((attempt) => attempt.move);
    const moved = moves.splice(from, 1);
    if (to !== null) moves.splice(to, 0, ...moved);
    if (!this.#isSending) this.lifted = to;
    return this.#send("rearrange", { moves });
  }

  /** Make a move, or several that were confirmed together. */
  async play(...moves) {
    if (moves.length === 1) return this.#play(moves[0]);
    this.#isGathering = true;
    for (const move of moves) if (!(await this.#send("move", { move }))) break;
    this.#isGathering = false;
    this.#show([]);
  }

  /** These picks and, if only one player can follow them, that one too. It makes no move alone. */
  #forced(chosen) {
    const { next, ready } = new Choices(this, chosen, [], this.#steps(chosen));
    const [only, other] = [...next.values()].filter(isLegal);
    if (only?.pick.kind !== "seat" || other || ready.some(isLegal)) return chosen;
    const forced = [...chosen, { ...only, isForced: true }];
    const goesOn = this.#steps(forced).some(({ offers }) => offers.some(isLegal));
    return chosen.length || goesOn ? forced : chosen;
  }

  #steps(chosen) {
    return (this.controls?.actions ?? []).flatMap((action) => {
      const step = action.stepwise
        ? this.#drafts.step(action, chosen)
        : (action.batch ? batchStep : listedStep)(action, chosen);
      return step ? [{ ...step, action }] : [];
    });
  }

  /** The one move that some picks can be. Alone at a table, one that has no legal rival will do. */
  #onlyMove(chosen) {
    const steps = this.#steps(chosen);
    if (!chosen.length || chosen.at(-1).isInSet) return null;
    if (!steps.every(({ attempts }) => attempts)) {
      const [{ offers, wholes, text }, other] = steps;
      return !other && !offers.length && !text && wholes[0]?.moves[0];
    }
    const attempts = steps.flatMap((step) => step.attempts);
    const isAlone = !this.room.playback.scene.others.length && !this.#isHolding;
    const [only, rival] = isAlone ? attempts.filter(isLegal) : attempts;
    return only && !rival && (isAlone || only.picks.length === chosen.length) ? only.move : null;
  }

  #show(chosen) {
    hush();
    this.#chosen = chosen;
    this.room.draw();
  }

  /** Quick taps wait their turn, so long as the move before has left the same decision open. */
  async #play(move) {
    this.#show([]);
    if (this.#isSending) return void this.#queue.push(move);
    const before = this.controls?.taken.length;
    const isDone = await this.#send("move", { move });
    const isOpen = isDone && this.controls?.taken.length > before;
    const legal = (this.controls?.actions ?? []).flatMap(({ attempts }) =>
      attempts.filter(isLegal),
    );
    const isWanted = (each) => isOpen && each !== move && legal.some((a) => a.move === each);
    const [next, ...later] = this.#queue.filter(isWanted);
    this.#queue = later;
    if (next) this.#play(next);
  }

  #markBusy() {
    const isBusy = this.#isSending || this.#isGathering || this.#drafts.isWaiting;
    this.room.page.toggleAttribute("data-busy", isBusy);
  }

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
