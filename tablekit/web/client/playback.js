// Shows `match` frames in order, and stops at each pause and comparison for as long as it takes
// people to see it. The server does not wait: frames queue up here meanwhile.

import { bringIntoView, moving } from "./motion.js";
import { speak } from "./voice.js";

const PAUSE_MS = 1300;
const PICK_MS = 1000;
const VERDICT_MS = 2200;
const MOST_PAUSES_BEHIND = 4;

export class Playback {
  #queue;
  #skip;

  constructor(draw) {
    this.draw = draw;
    this.clear();
  }

  /** Forget the match, and stop showing it. */
  clear() {
    /** The latest frame that has been shown to its end. */
    this.match = null;
    this.scene = null;
    this.log = [];
    /** The comparison that is unfolding: its `line`, and how many positions are `shown`. */
    this.reveal = null;
    this.isPaused = false;
    this.cursor = undefined;
    this.#queue = [];
    this.skip();
  }

  async add(frame) {
    const queue = this.#queue;
    this.cursor = frame.cursor;
    if (queue.push(frame) > 1) return;
    for (; queue.length; queue.shift()) {
      for (const wait of this.#steps(queue[0])) {
        this.isPaused = true;
        this.draw();
        bringIntoView(".middle");
        await this.#hold(wait);
        if (queue !== this.#queue) return;
      }
    }
  }

  /** Cut the present wait short. */
  skip() {
    this.#skip?.();
  }

  /** Changes what is on show, and yields how long each state is to be held. */
  *#steps(frame) {
    const isNews = this.match !== null && frame.log_from > 0;
    this.log = this.log.filter((line) => line.index < frame.log_from);
    for (const moment of frame.moments) {
      const comparisons = moment.scene && isNews ? moment.log.filter((l) => l.columns.length) : [];
      for (const line of comparisons) yield* this.#unfold(line);
      this.log = this.log.concat(moment.log);
      if (isNews) moment.log.forEach((line) => speak(line.text));
      if (moment === frame.moments.at(-1)) {
        this.#arrive(frame, moment.scene);
      } else if (moment.scene) {
        this.#show(moment.scene);
        yield PAUSE_MS;
      }
    }
  }

  *#unfold(line) {
    const depth = Math.max(...line.columns.map((column) => column.cards.length));
    for (let shown = 0; shown < depth; shown++) {
      this.reveal = { line, shown, isWhole: false };
      yield shown ? PICK_MS : PICK_MS / 2;
      const cards = line.columns.map(
        ({ title, cards }) => `${title}: ${cards[shown]?.label ?? ""}`,
      );
      speak([...cards, line.notes[shown] ?? ""].join(". "));
    }
    this.reveal = { line, shown: depth, isWhole: true };
    yield VERDICT_MS;
    this.reveal = null;
  }

  #arrive(frame, scene) {
    const prompt = frame.controls?.prompt;
    if (scene.over && !this.scene?.over) speak(scene.status);
    else if (prompt && prompt !== this.match?.controls?.prompt) speak(`${scene.status}. ${prompt}`);
    const isCalled = prompt && (this.isPaused || !this.match?.controls?.prompt);
    if (isCalled && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
    const isNewTurn = frame.turn !== this.match?.turn;
    this.match = frame;
    this.isPaused = false;
    this.#show(scene);
    if (isCalled) bringIntoView(".board .offered");
    // A hand that can fit on the screen is kept whole, as the action bar below it grows.
    if (isNewTurn) bringIntoView(".own:has(.offered):not(:has(.heaps, .photo))");
  }

  #show(scene) {
    const before = this.scene;
    this.scene = scene;
    moving(before, scene, this.draw);
  }

  #hold(wait) {
    const behind = this.#queue.slice(1).filter((frame) => frame.moments.length > 1).length;
    return new Promise((resume) => {
      this.#skip = resume;
      setTimeout(resume, behind > MOST_PAUSES_BEHIND ? 0 : wait);
    });
  }
}
