// A finished match, to step through from any seat's side.

import { showLooks } from "../table/cards.js";
import { call } from "../net/connection.js";
import { button, h, select, sentence } from "../dom.js";
import { Decoder } from "../net/edits.js";
import { Room } from "./room.js";
import { table } from "../table/table.js";

const KEYS = { ArrowLeft: -1, ArrowRight: 1, PageUp: -10, PageDown: 10 };

/** A room that nobody is connected to, and whose frames are all there from the start. */
export class Review extends Room {
  #frames = [];
  #at = 0;
  #side = "";
  /** The coach's, for that side, as far as it has got. */
  #advice = null;

  constructor(page, code, number) {
    super(page, code, true);
    this.number = number;
    this.isTelevision = false;
  }

  async enter() {
    const onKey = ({ key, target }) => {
      if (KEYS[key] && !target.matches("input, select")) this.#go(this.#at + KEYS[key]);
    };
    addEventListener("keydown", onKey, { signal: this.signal });
    this.draw();
    await this.#load(new URLSearchParams(location.search).get("seat") ?? "");
  }

  screen() {
    if (!this.playback.scene) return super.screen();
    const last = this.#frames.length - 1;
    const sides = [["", "Watching"], ...this.table.seats.map(({ name }, seat) => [seat, name])];
    const step = (label, sign, by) =>
      button(sign, () => this.#go(this.#at + by), ".small", { key: label, "aria-label": label });
    return [
      h(
        "header.top.abreast",
        {},
        h("a.button.quiet", { href: this.code }, "‹ Table"),
        h("h1", {}, `Match ${this.number}`),
        select(sides, this.#side, (side) => this.#load(side), { "aria-label": "Side" }),
      ),
      table(this),
      h("div.coach.abreast", { role: "status" }, this.#coach()),
      h(
        "nav.stepper.abreast",
        {},
        step("Previous move", "◀", -1),
        h("input", {
          type: "range",
          max: last,
          value: this.#at,
          "aria-label": "Move",
          oninput: (event) => this.#go(Number(event.target.value)),
        }),
        h("small", {}, `${this.#at} / ${last}`),
        step("Next move", "▶", 1),
      ),
    ];
  }

  /** A lesson is shown with the table as it was before its move. */
  #coach() {
    if (!this.#advice) return h("p", {}, "Choose a player's side, and a coach looks at their moves.");
    const { progress, lessons = [], summary } = this.#advice;
    if (progress < 1) return [h("p", {}, "The coach is looking…"), h("progress", { value: progress })];
    const stops = lessons.map(({ at }) => this.#frames.filter(({ moves }) => moves <= at).length - 1);
    const mark = (stop, number) =>
      button(`${number + 1}`, () => this.#jump(stop), stop === this.#at ? ".small.primary" : ".small", {
        "aria-label": `Costly move ${number + 1}`,
      });
    return [h("p", {}, lessons[stops.indexOf(this.#at)]?.text ?? summary), stops.map(mark)];
  }

  get #route() {
    return `tables/${this.code}/matches/${encodeURIComponent(this.number)}`;
  }

  /** Each asking takes the coach further, so it stops when the side changes or the page is left. */
  async #consult(side) {
    const advice = (this.#advice = side ? { progress: 0 } : null);
    while (advice?.progress < 1 && advice === this.#advice && !this.signal.aborted) {
      const failed = ({ message }) => ({ progress: 1, summary: sentence(message) });
      Object.assign(advice, await call(`${this.#route}?seat=${side}&advice`).catch(failed));
      this.draw();
    }
  }

  async #load(side) {
    try {
      const { game, names, result, steps } = await call(this.#route + (side && `?seat=${side}`));
      const decoder = new Decoder();
      this.#frames = steps.map((step, revision) => ({ ...decoder.whole(step), revision, result }));
      this.#side = side;
      this.game = game;
      const seats = names.map((name) => ({ name, here: true }));
      this.score = this.table = { seats, seat: null, match: this.number, series: null, link: "", claims: [] };
      showLooks(this.code, game.looks);
      this.#consult(side);
      this.#jump(this.#at);
    } catch (error) {
      this.closed = { reason: error.message };
      this.playback.clear();
      this.draw();
    }
  }

  /** One move on is shown as it was played, with its pauses. */
  #go(wanted) {
    const at = Math.max(0, Math.min(wanted, this.#frames.length - 1));
    if (this.playback.isPaused && wanted === this.#at + 1) this.playback.skip();
    else if (at === this.#at + 1) this.playback.add(this.#frames[++this.#at]);
    else if (at !== this.#at) this.#jump(at);
  }

  #jump(at) {
    const log = [];
    for (const { log_from: from, moments } of this.#frames.slice(0, at + 1)) {
      while (log.at(-1)?.index >= from) log.pop();
      log.push(...moments.flatMap((moment) => moment.log));
    }
    const frame = this.#frames[(this.#at = at)];
    this.playback.clear();
    this.playback.add({ ...frame, log_from: 0, moments: [{ ...frame.moments.at(-1), log }] });
  }
}
