// Making a move, one tap for each of its picks. The server lists every attempt, legal or not,
// with its picks; all that happens here is narrowing that list.

import { hush, toast } from "./voice.js";

/** What a pick is known by, wherever on the page it is drawn. */
export const pickKey = (kind, stack, value) => JSON.stringify([kind, stack, String(value)]);

export class Chooser {
  /** The move, of those that can still be taken back, that is being moved about. */
  lifted = null;
  /** The picks so far: each one's `key`, and the `spot` on the page where it was tapped. */
  #chosen = [];
  #queue = [];
  #isSending = false;

  constructor(room) {
    this.room = room;
  }

  /** The seat's controls, unless it is not for this browser to act just now. */
  get controls() {
    const { playback, table } = this.room;
    const isOurs = table && this.room.ownSeat && !this.room.ownSeat.bot && !playback.isPaused;
    return (isOurs && playback.match?.controls) || null;
  }

  /**
   * What can be tapped now. `next` are the picks that could follow those `chosen`, by key, and
   * `ready` the attempts that need no more. `claim(key, spot)` gives the props of the element that
   * stands for a pick, if it can be tapped, and notes that the pick is `drawn`.
   * `finishing(attempt)` gives the props of one that makes a whole attempt.
   */
  choices() {
    const attempts = this.#attempts();
    if (!this.#following(attempts, this.#chosen).some(isLegal)) this.#chosen = [];
    const chosen = this.#chosen;
    const live = this.#following(attempts, chosen);
    const [first, next] = [offers(attempts, 0), offers(live, chosen.length)];
    const drawn = new Set();
    const claim = (key, spot = key) => {
      drawn.add(key);
      const at = chosen.findIndex((each) => each.key === key && each.spot === spot);
      if (next.has(key)) return this.#offered(next.get(key), [...chosen, { key, spot }]);
      if (at >= 0) return this.#chosenAt(at);
      if (first.has(key)) return { ...this.#offered(first.get(key), [{ key, spot }]), class: {} };
      return null;
    };
    const ready = live.filter((attempt) => attempt.keys.length === chosen.length);
    const finishing = ({ refusal, move }) => tappable(refusal, () => this.#play(move));
    const picks = live[0]?.picks.slice(0, chosen.length) ?? [];
    return { chosen: picks, next, ready, drawn, claim, finishing };
  }

  cancel() {
    this.lifted = null;
    this.#choose([]);
  }

  lift(at) {
    this.lifted = this.lifted === at ? null : at;
    this.#choose([]);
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

  #attempts() {
    return (this.controls?.actions ?? []).flatMap((action) =>
      action.attempts.map((attempt) => ({
        ...attempt,
        action,
        // The same number can be a bid or a guess, where the same card is one thing to tap.
        keys: attempt.picks.map(({ kind, stack, value }) =>
          pickKey(kind, kind === "value" ? action.name : stack, value),
        ),
      })),
    );
  }

  #following(attempts, chosen) {
    return attempts.filter(({ keys }) => chosen.every(({ key }, at) => keys[at] === key));
  }

  #offered({ refusal }, chosen) {
    return tappable(refusal, () => {
      const [only, ...others] = this.#following(this.#attempts(), chosen);
      this.lifted = null;
      if (!others.length && only.keys.length === chosen.length) this.#play(only.move);
      else this.#choose(chosen);
    });
  }

  #chosenAt(at) {
    const onclick = () => this.#choose(this.#chosen.slice(0, at));
    return { class: { chosen: true }, "aria-pressed": "true", onclick };
  }

  #choose(chosen) {
    hush();
    this.#chosen = chosen;
    this.room.draw();
  }

  /** Quick taps wait their turn, so long as the move before has left the same decision open. */
  async #play(move) {
    this.#choose([]);
    if (this.#isSending) return this.#queue.push(move);
    const before = this.controls.taken.length;
    const isDone = await this.#send("move", { move });
    const isOpen = isDone && this.controls?.taken.length > before;
    const legal = this.#attempts().filter(isLegal);
    const [next, ...later] = this.#queue.filter((m) => isOpen && legal.some((a) => a.move === m));
    this.#queue = later;
    if (next) this.#play(next);
  }

  async #send(type, fields) {
    if (this.#isSending) return false;
    this.#isSending = true;
    this.room.page.toggleAttribute("data-busy", true);
    const isDone = await this.room.ask(type, { turn: this.room.playback.match.turn, ...fields });
    this.#isSending = false;
    this.room.page.toggleAttribute("data-busy", false);
    if (type !== "move") this.#queue = [];
    return isDone;
  }
}

const isLegal = (attempt) => !attempt.refusal;

/** The picks at one depth. A pick is refused only if every attempt that has it is. */
function offers(attempts, depth) {
  const found = new Map();
  for (const { keys, picks, action, refusal } of attempts) {
    const known = found.get(keys[depth]);
    if (depth < keys.length && (!known || (known.refusal && !refusal))) {
      found.set(keys[depth], { pick: picks[depth], action, ask: action.asks[depth], refusal });
    }
  }
  return found;
}

/** What is refused stays a button, since a tap on it is how one learns why. */
function tappable(refusal, onclick) {
  if (!refusal) return { class: { offered: true }, onclick };
  const explain = () => toast(refusal);
  return { class: { dimmed: true }, "aria-description": `Not now: ${refusal}`, onclick: explain };
}
