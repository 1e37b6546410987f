// One table's page: what the server has said of it, and the drawing of that.

import { showLooks } from "./cards.js";
import { Chooser } from "./choosing.js";
import { call, Connection } from "./connection.js";
import { h, patch, sentence } from "./dom.js";
import { followKeyboard, keepFocus } from "./keyboard.js";
import { lobby } from "./lobby.js";
import { ownName, rememberTable, tokenFor } from "./memory.js";
import { notices } from "./notices.js";
import { Playback } from "./playback.js";
import { sheet, topBar } from "./sheets.js";
import { table } from "./table.js";
import { hush, toast } from "./voice.js";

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
  playback = new Playback(() => this.draw());
  chooser = new Chooser(this);

  /** A television keeps no token, so it shows no hand even in a browser that holds a seat. */
  constructor(page, code, isTelevision) {
    Object.assign(this, { page, code, isTelevision });
    this.token = isTelevision ? undefined : tokenFor(code);
    this.connection = new Connection(code, {
      hello: () => ({ token: this.token, cursor: this.playback.cursor }),
      hear: (frame) => this.#hear(frame),
    });
  }

  async enter() {
    this.connection.open();
    followKeyboard(() => this.chooser.cancel());
    this.draw();
    this.games = await call("games").catch(() => []);
    this.draw();
  }

  /** Make a request, and show the reason if it is refused. The promise says if it was done. */
  async ask(type, fields = {}) {
    hush();
    const refusal = await this.connection.ask({ type, ...fields });
    if (refusal) toast(refusal);
    this.draw();
    return !refusal;
  }

  /** The seat that this browser holds, as the `table` frame has it. */
  get ownSeat() {
    return this.table.seats[this.table.seat];
  }

  /** Open a sheet by its name, or with null close it. */
  show(name) {
    hush();
    this.sheet = name;
    this.draw();
  }

  draw() {
    keepFocus(() => patch(this.page, this.#screen()));
    const isCalled = this.chooser.controls?.actions.length > 0;
    document.title = `${isCalled ? "Your turn · " : ""}${this.game?.title ?? "tablekit"}`;
  }

  #screen() {
    if (!this.table || (this.closed && !this.closed.retry)) return [doorstep(this.closed)];
    const main = this.table.match === null ? lobby(this) : this.playback.scene && table(this);
    return [topBar(this), notices(this), main, sheet(this)];
  }

  #hear(frame) {
    switch (frame.type) {
      case "welcome":
        this.closed = null;
        this.token = frame.token;
        if (!this.isTelevision) rememberTable(this.code, { token: frame.token });
        break;
      case "game":
        this.game = frame;
        showLooks(this.code, frame.looks);
        break;
      case "table":
        this.#seeTable(frame);
        break;
      case "match":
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
      this.sheet = null;
    }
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
