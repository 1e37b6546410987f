// Shows `match` frames in order, and stops at each pause, comparison and score sheet for as long as
// it takes people to see it. The server does not wait: frames queue up here meanwhile.

import { moving, prefersStillness } from "./motion.js";
import { handOf } from "../layout/pieces.js";
import { sheetOf } from "./score-sheet.js";
import { sound } from "./sounds.js";
import { spotsOf } from "./stacks.js";
import { refit } from "./table.js";
import { speak } from "../voice.js";

const PAUSE_MS = 1300;
const PICK_MS = 1000;
const VERDICT_MS = 2000;
const VERDICT_MS_A_PICK = 700;
const SHEET_MS = 12000;
const CATCH_UP_MS = 450;
const MOST_PAUSES_BEHIND = 4;

export class Playback {
  #queue;
  #skip;

  constructor(draw) {
    this.draw = () => {
      draw();
      refit(draw);
    };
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
    /** The score sheet that is on show between two hands. */
    this.sheet = null;
    /** The spots of the cards that have come to one's hand since one's last move. */
    this.fresh = new Set();
    this.isPaused = false;
    this.cursor = undefined;
    this.#queue = [];
    this.skip();
  }

  add(frame) {
    this.cursor = frame.cursor;
    return this.#run({ steps: () => this.#steps(frame), hasPause: frame.moments.length > 1 });
  }

  /** Show comparisons from the log once more. */
  showAgain(lines) {
    return this.#run({ steps: () => this.#again(lines) });
  }

  /** Cut the present wait short. */
  skip() {
    this.#skip?.();
  }

  async #run(job) {
    const queue = this.#queue;
    if (queue.push(job) > 1) return;
    let isBehind = false;
    for (; queue.length; queue.shift()) {
      // What was played during a wait is shown a move at a time.
      if (isBehind && !prefersStillness() && queue.length < 8) await this.#hold(CATCH_UP_MS);
      if (queue !== this.#queue) return;
      for (const wait of queue[0].steps()) {
        this.isPaused = isBehind = true;
        this.draw();
        await this.#hold(wait);
        if (queue !== this.#queue) return;
      }
    }
  }

  /** Changes what is on show, and yields how long each state is to be held. */
  *#steps(frame) {
    const isNews = this.match !== null && frame.log_from > 0;
    this.log = this.log.filter((line) => line.index < frame.log_from);
    for (const moment of frame.moments) {
      const isLive = moment.scene && isNews;
      const comparisons = isLive ? moment.log.filter((line) => line.columns.length) : [];
      for (const line of comparisons) yield* this.#unfold(line);
      if (isNews) moment.log.forEach((line) => speak(line.text));
      if (isLive) yield* this.#endOfHand(moment);
      this.log = this.log.concat(moment.log);
      if (moment === frame.moments.at(-1)) {
        this.#arrive(frame, moment);
      } else if (moment.scene) {
        this.#show(moment);
        yield PAUSE_MS;
      }
    }
  }

  *#unfold(line) {
    const depth = depthOf(line);
    for (let shown = 0; shown < depth; shown++) {
      this.reveal = { line, shown, isWhole: false };
      yield shown ? PICK_MS : PICK_MS / 2;
      const cards = line.columns.map(
        ({ title, cards }) => `${title}: ${cards[shown]?.label ?? ""}`,
      );
      speak([...cards, line.notes[shown] ?? ""].join(". "));
      sound("card");
    }
    this.reveal = { line, shown: depth, isWhole: true };
    yield VERDICT_MS + VERDICT_MS_A_PICK * (depth - 1);
    this.reveal = null;
  }

  *#again(lines) {
    for (const line of lines) {
      this.reveal = { line, shown: depthOf(line), isWhole: true };
      yield SHEET_MS;
    }
    [this.reveal, this.isPaused] = [null, false];
    this.draw();
  }

  *#endOfHand({ log, scene }) {
    const deal = log.findIndex(({ kind }) => kind === "deal");
    const sheet =
      deal >= 0 && sheetOf([...this.log, ...log.slice(0, deal)], scene, log.slice(deal));
    if (!sheet.isScored) return;
    this.sheet = sheet;
    yield SHEET_MS;
    this.sheet = null;
  }

  #arrive(frame, moment) {
    const { scene } = moment;
    const prompt = frame.controls?.prompt;
    if (scene.over && !this.scene?.over) {
      speak(`${scene.status} ${scene.why}`);
      const { winners } = frame.result;
      if (this.scene && (scene.own ? winners.includes(scene.own.seat) : winners.length))
        sound("win");
    } else if (prompt && prompt !== this.match?.controls?.prompt) {
      speak(`${scene.status}. ${prompt}`);
    }
    if (prompt && (this.isPaused || !this.match?.controls?.prompt)) {
      sound("turn");
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(40);
    }
    this.match = frame;
    this.isPaused = false;
    this.#show(moment);
  }

  #show({ scene, log }) {
    const before = this.scene;
    this.scene = scene;
    const [was, now] = [before, scene].map((each) => each?.own && handOf(each.own)?.stacks[0]);
    const hasMoved = log.some(
      ({ kind, seat }) => seat === scene.own?.seat && ["move", "call"].includes(kind),
    );
    const held = new Set(was ? spotsOf(was) : []);
    const come = now ? spotsOf(now).filter((spot) => !held.has(spot)) : [];
    const isFew =
      come.length < now?.count && now.count < 30 && !log.some(({ kind }) => kind === "deal");
    this.fresh = new Set([...(hasMoved ? [] : this.fresh), ...(isFew ? come : [])]);
    if (log.some(({ kind }) => kind === "move") && before) sound("card");
    moving(before, scene, this.draw);
  }

  #hold(wait) {
    const behind = this.#queue.slice(1).filter((job) => job.hasPause).length;
    return new Promise((resume) => {
      this.#skip = resume;
      setTimeout(resume, behind > MOST_PAUSES_BEHIND ? 0 : wait);
    });
  }
}

const depthOf = ({ columns }) => Math.max(...columns.map(({ cards }) => cards.length));
