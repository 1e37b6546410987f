// A table on a published site: a screen between the turns of people who share a device.

import { Chooser } from "../../client/choosing/choosing.js";
import { button, h, sentence } from "../../client/dom.js";
import { Room } from "../../client/room/room.js";
import { Playback } from "../../client/table/playback.js";
import { Device } from "./device.js";
import { lobby } from "./lobby.js";

/** How long people see what their move did, and can take it back, before the cards are covered. */
const BEAT_MS = 1500;

export class SiteRoom extends Room {
  /** @type {Device} */
  device;
  // A room's own fields have no types, so these frames get one here.
  /** @type {any} */
  game = null;
  /** @type {any} */
  table = null;
  /** @type {any} */
  closed = null;
  /** What each person was shown last, so that they go on from there. */
  #views = new Map();
  /** @type {Device["holder"]} */
  #viewer = null;
  #isLookingAgain = false;
  #covering = 0;

  /**
   * @param {HTMLElement} page
   * @param {string} code
   */
  constructor(page, code) {
    super(page, code, false, /** @type {any} */ (Device));
    this.code = code;
    this.device = /** @type {any} */ (this.connection);
    this.device.onpass = (holder) => holder && this.#turnTo(holder);
    this.device.onchange = () => this.draw();
  }

  draw() {
    super.draw();
    if (this.#isDone && !this.#isLookingAgain && !this.sheet) {
      this.#covering ||= window.setTimeout(() => this.device.passTo(null), BEAT_MS);
    } else {
      clearTimeout(this.#covering);
      this.#covering = 0;
    }
  }

  screen() {
    const { holder, seated } = this.device;
    if (this.closed && !this.closed.retry) return [this.#refusal(this.closed.reason)];
    if (!holder) return seated.length > 1 ? [this.#cover()] : [];
    const [top, tally, ...rest] = super.screen();
    const notices = h("div.notices", { key: "site", role: "status" }, this.#notice());
    return [top, tally, notices, ...rest];
  }

  lobby() {
    return lobby(this);
  }

  /** Whether the holder has seen all that there is, and it is for somebody else to move. */
  get #isDone() {
    const { holder, next } = this.device;
    const isSeen = this.playback.match === holder?.match && !this.playback.isPaused;
    return Boolean(next && isSeen && !holder?.isAwaited);
  }

  /** @param {NonNullable<Device["holder"]>} holder */
  #turnTo(holder) {
    this.#isLookingAgain = false;
    if (holder === this.#viewer) return;
    const { playback, table, game, score } = this;
    this.#views.set(this.#viewer, { playback, table, game, score });
    const unplayed = new Playback(() => this.draw(), playback.onSeen);
    const fresh = { playback: unplayed, table: null, score: null };
    Object.assign(this, this.#views.get(holder) ?? fresh);
    [this.chooser, this.#viewer] = [new Chooser(this), holder];
  }

  #cover() {
    const [next, last] = [this.device.next, this.#viewer];
    const name = next?.seat?.name;
    const lookAgain = () => {
      this.device.passTo(last);
      this.#isLookingAgain = true;
      this.draw();
    };
    const mayLook = last?.seat && last !== next && last.match?.number === this.table?.match;
    return h(
      "main.doorstep.cover",
      { style: { "--seat": next?.seat?.colour } },
      h("i.avatar", { "aria-hidden": "true" }, name ? [...name][0] : "🤖"),
      h("h1", { "aria-live": "polite" }, name ? `Pass to ${name}` : "The bots are playing…"),
      next && button(`I am ${name}`, () => this.device.passTo(next), ".primary"),
      mayLook && button(`Back to ${last?.seat?.name}`, lookAgain, ".quiet"),
      h("a.button.quiet", { href: "./" }, "Front page"),
    );
  }

  /** @param {string} reason */
  #refusal(reason) {
    const save = `api/site/tables/${this.code}/save`;
    return h(
      "main.doorstep",
      {},
      h("h1", {}, "This match cannot go on"),
      h("p", { role: "status" }, sentence(reason.replace(/^cannot open this table: /, ""))),
      h("a.button", { href: save, download: "" }, "Download"),
      h("a.button.primary", { href: "./" }, "Front page"),
    );
  }

  #notice() {
    const passOn = button("Pass on", () => this.device.passTo(null), ".small");
    const text = h("span", {}, `${this.device.next?.seat?.name} is next.`);
    return this.#isLookingAgain && this.#isDone && h("div.notice.abreast", {}, text, passOn);
  }
}
