// Shows `match` frames in order, and stops at each pause and moment for as long as the frame says.
// The server's bots and clocks wait as long. Frames that come meanwhile queue up here.

import { withCalls } from "./calls.js";
import { isMoveOf } from "./log.js";
import { moving, prefersStillness } from "./motion.js";
import { handOf } from "../layout/pieces.js";
import { sound } from "./sounds.js";
import { spotsOf } from "./stacks.js";
import { refit } from "./table.js";
import { speak } from "../voice.js";

const CATCH_UP_SECONDS = 0.45;
const MOST_PAUSES_BEHIND = 4;

export class Playback {
  #queue;
  #skip;
  #isHurried = false;

  /** `onSeen` is called with a revision that has been tapped through before its time was up. */
  constructor(draw, onSeen) {
    this.onSeen = onSeen;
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
    /** The `line` that is over the table, how many of its steps are `shown`, and if it `isWhole`. */
    this.spotlit = null;
    /** By seat, the line of what it has just said. */
    this.calls = new Map();
    /** The spots of the cards that have come to one's hand since one's last move. */
    this.fresh = new Set();
    this.isPaused = false;
    /** Whether this seat is out, and its player has asked not to watch. */
    this.isSkipping = false;
    this.cursor = undefined;
    this.#queue = [];
    this.skip();
  }

  /** Every seat, from the viewer's own on. */
  get panels() {
    return [this.scene.own, ...this.scene.others].filter(Boolean);
  }

  add(frame) {
    this.cursor = frame.cursor;
    const job = { steps: () => this.#steps(frame), hasPause: frame.moments.length > 1 };
    const running = this.#run(job);
    if (this.#isFarBehind) this.#skip?.();
    return running;
  }

  /** Show moments from the log once more. */
  showAgain(lines) {
    return this.#run({ steps: () => this.#again(lines) });
  }

  /** Cut the present wait short. */
  skip() {
    this.#isHurried = true;
    this.#skip?.();
  }

  /** A whisper is waited for, however much has happened since. */
  get #isFarBehind() {
    const behind = this.#queue.slice(1).filter((job) => job.hasPause).length;
    const isSkipping = this.isSkipping && this.scene.own?.out;
    return (behind > MOST_PAUSES_BEHIND || isSkipping) && this.spotlit?.line.kind !== "whisper";
  }

  async #run(job) {
    const queue = this.#queue;
    if (queue.push(job) > 1) return;
    let isBehind = (this.#isHurried = false);
    for (; queue.length; queue.shift()) {
      // What was played during a wait is shown a move at a time.
      if (isBehind && !prefersStillness() && queue.length < 8) await this.#hold(CATCH_UP_SECONDS);
      if (queue !== this.#queue) return;
      for (const wait of queue[0].steps()) {
        this.isPaused = isBehind = true;
        this.draw();
        await this.#hold(wait);
        if (queue !== this.#queue) return;
      }
    }
    if (this.#isHurried && this.scene.own && !this.scene.over) this.onSeen(this.match.revision);
  }

  /** Changes what is on show, and yields for how many seconds each state is to be held. */
  *#steps(frame) {
    const isNews = this.match !== null && frame.log_from > 0;
    this.log = this.log.filter((line) => line.index < frame.log_from);
    this.calls = new Map([...this.calls].filter(([, line]) => line.index < frame.log_from));
    for (const moment of frame.moments) {
      const stops = moment.log.filter(({ spotlight }) => spotlight?.beats.length);
      const due = isNews ? stops.filter(({ kind }) => moment.scene || kind === "whisper") : [];
      for (const line of due.filter(({ spotlight }) => spotlight.covers)) {
        yield* this.#unfold(line, frame);
      }
      if (isNews) moment.log.forEach((line) => line.spotlight?.covers || speak(line.text));
      if (isNews) this.calls = withCalls(this.calls, moment.log);
      if (moment.scene?.histories.length) this.calls = new Map(); // They are in its table.
      this.log = this.log.concat(moment.log);
      if (moment === frame.moments.at(-1)) {
        if (!isNews) yield* this.#unheard(moment, frame);
        this.#arrive(frame, moment);
      } else if (moment.scene) {
        this.#show(moment);
        const held = due.find(({ spotlight }) => !spotlight.covers)?.spotlight.beats[0];
        if (held || moment.seconds) yield held || moment.seconds;
      }
    }
  }

  /** For a player who has only now come, what they have been told in private since their move. */
  *#unheard({ log, scene }, frame) {
    const isOwn = log.map((line) => isMoveOf(scene.own, line));
    const whispers = log.slice(isOwn.lastIndexOf(true) + 1).filter(({ kind }) => kind === "whisper");
    for (const line of scene.over ? [] : whispers) {
      this.scene = scene;
      yield* this.#unfold(line, frame);
    }
  }

  *#unfold(line, frame) {
    const { beats, stays, rows, large } = line.spotlight;
    const last = beats.length - 1;
    if (!line.columns.length) speak([line.text, ...large.map(spokenRow)].join(". "));
    if (line.kind === "whisper") sound("turn");
    for (let shown = 0; shown < last; shown++) {
      this.spotlit = { line, shown, isWhole: false };
      yield beats[shown];
      speak(rows.length ? spokenRow(rows[shown]) : spokenPair(line, shown));
      sound("card");
    }
    this.spotlit = { line, shown: last, isWhole: true };
    if (line.columns.length) speak(line.text);
    const { own } = frame.moments.at(-1).scene;
    const isPlaying = own && !(own.out && this.scene.own?.out);
    yield stays && isPlaying && !frame.clocks ? Infinity : beats[last];
    this.spotlit = null;
  }

  *#again(lines) {
    for (const line of lines) {
      this.spotlit = { line, shown: line.spotlight.beats.length - 1, isWhole: true };
      yield Infinity;
    }
    [this.spotlit, this.isPaused] = [null, false];
    this.draw();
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
    if (prompt && (this.isPaused || !this.match?.controls?.prompt)) sound("turn", 40);
    this.match = frame;
    this.isSkipping &&= scene.own?.out;
    this.isPaused = false;
    this.#show(moment);
  }

  #show({ scene, log }) {
    const before = this.scene;
    this.scene = scene;
    const [was, now] = [before, scene].map((each) => each?.own && handOf(each.own)?.stacks[0]);
    const hasMoved = log.some((line) => isMoveOf(scene.own, line));
    const held = new Set(was ? spotsOf(was) : []);
    const come = now ? spotsOf(now).filter((spot) => !held.has(spot)) : [];
    const isFew =
      come.length < now?.count && now.count < 30 && !log.some(({ kind }) => kind === "deal");
    this.fresh = new Set([...(hasMoved ? [] : this.fresh), ...(isFew ? come : [])]);
    if (log.some(({ kind }) => kind === "move") && before) sound("card");
    moving(before, scene, this.draw);
  }

  #hold(seconds) {
    return new Promise((resume) => {
      this.#skip = resume;
      if (this.#isFarBehind) setTimeout(resume);
      else if (seconds < Infinity) setTimeout(resume, seconds * 1000);
    });
  }
}

const spokenRow = ({ name, cards, words, points }) =>
  [name, ...cards.map((face) => face?.label), words, points].filter(Boolean).join(", ");

function spokenPair({ columns, notes }, at) {
  const cards = columns.map(({ title, cards }) => `${title}: ${cards[at]?.label ?? ""}`);
  return [...cards, notes[at] ?? ""].join(". ");
}
