// One table's page: what the server has said of it, and the drawing of that.

import { showLooks } from "../table/cards.js";
import { Chooser } from "../choosing/choosing.js";
import { call, Connection } from "../net/connection.js";
import { h, patch, sentence } from "../dom.js";
import { closeLarge } from "../table/enlarged.js";
import { tally } from "./evening.js";
import { followKeyboard, keepFocus } from "../choosing/keyboard.js";
import { lobby } from "../lobby/lobby.js";
import { ownName, rememberTable, tokenFor } from "../net/memory.js";
import { DAWDLING_MS, notices } from "./notices.js";
import { Playback } from "../table/playback.js";
import { sheet, topBar } from "./sheets.js";
import { sound } from "../table/sounds.js";
import { table } from "../table/table.js";
import { hush, toast } from "../voice.js";

export class Room {
  /** The latest `game` and `table` frames. */
  game = null;
  table = null;
  /** The games that the host could change to. */
  games = [];
  /** The name in the name field. */
  name = ownName();
  /** Which sheet is open over the page, if any. */
  sheet = null;
  /** The `closed` frame, while the server will not have us. */
  closed = null;
  /** The `table` frame whose score is on show, which must not run ahead of the cards. */
  score = null;
  /** The finished matches, once they have been asked for. */
  matches = null;
  /** When the latest `match` frame came, and its clocks. */
  heardAt = 0;
  clocks = null;
  #dawdling;
  #leaving = new AbortController();
  /** Ends whatever was listening for this room, once it has been left. */
  signal = this.#leaving.signal;
  #starting = null;
  playback = new Playback(
    () => this.draw(),
    (revision) => this.ownSeat && this.connection.ask({ type: "seen", revision }),
  );
  chooser = new Chooser(this);

  /** A television keeps no token, so it shows no hand even in a browser that holds a seat. */
  constructor(page, code, isTelevision, Link = Connection) {
    Object.assign(this, { page, code, isTelevision });
    this.token = isTelevision ? undefined : tokenFor(code);
    this.connection = new Link(code, {
      hello: () => ({ token: this.token, cursor: this.playback.cursor }),
      hear: (frame) => this.#hear(frame),
    });
  }

  async enter() {
    const { signal } = this;
    history.replaceState(null, "");
    addEventListener("popstate", () => this.show(null), { signal });
    addEventListener("hashchange", () => this.#useWord(), { signal });
    this.connection.open(signal);
    followKeyboard(() => this.chooser.cancel(), signal);
    this.draw();
    this.games = await call("games").catch(() => []);
    this.draw();
  }

  /** Give the page up to something else, without a reload. */
  leave() {
    this.#leaving.abort();
    this.playback.clear();
    closeLarge();
    document.documentElement.classList.remove("in-match");
    patch(this.page, []);
  }

  /** Make a request, and show the reason if it is refused. The promise says if it was done. */
  async ask(type, fields = {}) {
    if (type !== "start") return !(await this.#request(type, fields)).reason;
    // A second tap on Start or Rematch is the same wish.
    this.#starting ??= this.#request(type, fields).finally(() => (this.#starting = null));
    return !(await this.#starting).reason;
  }

  /** The seat that this browser holds, as the `table` frame has it. */
  get ownSeat() {
    return this.table.seats[this.table.seat];
  }

  /** Open a sheet by its name, or with null close it. */
  show(name) {
    hush();
    this.#setSheet(name);
    this.draw();
  }

  draw() {
    if (this.signal.aborted) return;
    const isInMatch = this.score && this.table.match !== null && this.playback.scene;
    const isShut = this.closed && !this.closed.retry;
    document.documentElement.classList.toggle("in-match", Boolean(isInMatch && !isShut));
    keepFocus(() => patch(this.page, this.screen()));
    const isCalled = this.chooser.controls?.actions.length > 0;
    document.title = `${isCalled ? "Your turn · " : ""}${this.game?.title ?? "tablekit"}`;
  }

  screen() {
    if (!this.score || (this.closed && !this.closed.retry)) return [doorstep(this.closed)];
    if (this.playback.scene?.over && !this.playback.isPaused) this.score = this.table;
    const main = this.table.match === null ? this.lobby() : this.playback.scene && table(this);
    return [topBar(this), tally(this), notices(this), main, sheet(this)];
  }

  lobby() {
    return lobby(this);
  }

  async #request(type, fields) {
    hush();
    const answer = await this.connection.ask({ type, ...fields });
    if (answer.reason) toast(answer.reason);
    this.draw();
    return answer;
  }

  /** An open sheet is a step in the history, so that Back closes it and leaves the table alone. */
  #setSheet(name) {
    if (name && !history.state?.isSheet) history.pushState({ isSheet: true }, "");
    else if (!name && this.sheet && history.state?.isSheet) history.back();
    this.sheet = name;
  }

  /** A personal link ends in a secret word, which is used once and taken out of the address. */
  #useWord() {
    const word = location.hash.slice(1);
    if (!word || this.isTelevision || !this.connection.isOnline) return;
    history.replaceState(null, "", location.pathname);
    this.ask("recover", { word });
  }

  #hear(frame) {
    switch (frame.type) {
      case "welcome":
        this.closed = null;
        this.token = frame.token;
        if (!this.isTelevision) rememberTable(this.code, { token: frame.token });
        this.#useWord();
        break;
      case "game":
        this.game = frame;
        showLooks(this.code, frame.looks);
        break;
      case "table":
        this.#seeTable(frame);
        break;
      case "match":
        [this.heardAt, this.clocks] = [performance.now(), frame.clocks];
        clearTimeout(this.#dawdling);
        this.#dawdling = setTimeout(() => this.draw(), DAWDLING_MS + 100);
        this.playback.add(frame);
        return;
      case "closed":
        this.closed = frame;
    }
    this.draw();
  }

  #seeTable(frame) {
    if (frame.match !== this.table?.match) this.playback.clear();
    if (frame.match !== this.table?.match || frame.seat !== this.table?.seat) {
      hush();
      this.#setSheet(null);
    }
    if (frame.match !== this.table?.match || frame.played <= this.score.played) this.score = frame;
    if (frame.notice && frame.notice !== this.table?.notice) sound("nudge", [80, 60, 80]);
    if (frame.is_host || frame.seat !== null) rememberTable(this.code, { title: this.game.title });
    this.table = frame;
  }
}

function doorstep(closed) {
  return h(
    "main.doorstep",
    {},
    h("img", { src: "client/icon.svg", alt: "" }),
    h("p", { role: "status" }, closed ? sentence(closed.reason) : "Finding the table…"),
    closed && h("a.button", { href: "./" }, "Front page"),
  );
}
