// A published site's front page: its games, the matches under way, and the playtester's download.

import { backend } from "../../client/net/backend.js";
import { call } from "../../client/net/connection.js";
import { button, buttons, h, patch } from "../../client/dom.js";
import { shelves } from "../../client/lobby/home.js";
import { ownName } from "../../client/net/memory.js";
import { toast } from "../../client/voice.js";
import { tokenOf } from "./device.js";
import { site } from "./site.js";

/** @typedef {import("./engine.js").Engine} Engine */
/** @typedef {import("./site.js").Box} Box */
/** @typedef {{code: string, game: string, is_over: boolean, matches: number}} Table */

const RECENT = 3;

export class Front {
  /** @type {Table[]} */
  #tables = [];
  /** @type {{game: string, deal: boolean} | null} What was tapped, perhaps while Python started. */
  #wish = null;
  #isReady = false;
  #hasLeft = false;

  /**
   * @param {HTMLElement} page
   * @param {Engine} engine
   * @param {(query: string) => void} go
   */
  constructor(page, engine, go) {
    this.page = page;
    this.engine = engine;
    this.go = go;
  }

  /** Called once Python has started. */
  async enter() {
    this.#isReady = true;
    if (this.#wish) return this.#open(this.#wish);
    this.#tables = await call("site/tables");
    this.draw();
  }

  leave() {
    this.#hasLeft = true;
  }

  draw() {
    if (this.#hasLeft) return;
    document.title = site.title;
    const [only, other] = site.games;
    const content = other
      ? [this.#underWay(), shelves(site.games, (/** @type {Box} */ game) => this.#box(game))]
      : [
          h("p.pitch", {}, only.summary, h("small", {}, only.facts)),
          this.#buttons(only, "Play", "Players and options"),
          this.#underWay(),
        ];
    const main = this.#wish
      ? waiting(this.engine)
      : h(
          "main.home",
          { class: { single: !other } },
          h("h1.abreast", {}, icon(), site.title),
          warning(this.engine),
          content,
          this.#playtests(),
          !this.engine.isReady && h("div.loading", {}, progress(this.engine)),
        );
    patch(this.page, [main]);
  }

  /** @param {Box} game */
  #box(game) {
    const { title, facts, summary } = game;
    return h(
      "section.paper.box",
      { key: game.name },
      [h("strong", {}, title), h("small", {}, facts), h("span", {}, summary)],
      this.#buttons(game, `Play ${title}`, `Set up ${title}`, ".small"),
    );
  }

  /** @type {(game: Box, play: string, setUp: string, look?: string) => object} */
  #buttons({ name: game }, play, setUp, look = "") {
    /** @type {(label: string, short: string, deal: boolean) => object} */
    const opening = (label, short, deal) => {
      const onclick = () => this.#open({ game, deal });
      const props = { "aria-label": label };
      return button(look ? short : label, onclick, look + (deal ? ".primary" : ""), props);
    };
    return buttons(opening(play, "Play", true), opening(setUp, "Set up", false));
  }

  #underWay() {
    const link = (/** @type {Table} */ { code, game }) => {
      const title = site.games.find(({ name }) => name === game)?.title ?? game;
      return h("a.button", { href: code, key: code }, `Continue ${title}`);
    };
    const tables = this.#tables.filter((table) => !table.is_over).slice(0, RECENT);
    return h("div.boxes", {}, tables.map(link));
  }

  #playtests() {
    const count = this.#tables.reduce((sum, { matches }) => sum + matches, 0);
    const send = () => {
      const note = this.page.querySelector("textarea")?.value;
      return saveFile("api/site/playtests", { method: "POST", body: JSON.stringify({ note }) });
    };
    const placeholder = "A note, if you like: what was fun, and what was not?";
    return (
      count > 0 &&
      h(
        "section.paper.playtests",
        {},
        h("h2", {}, `Your ${count > 1 ? `${count} matches` : "match"}`),
        h("small", {}, "Matches stay in this browser. To help the designer, send them this file."),
        h("textarea", { "aria-label": "Your note", rows: 3, maxlength: 5000, placeholder }),
        button("Download my matches", send),
      )
    );
  }

  /** @param {{game: string, deal: boolean}} wish */
  async #open(wish) {
    this.#wish = wish;
    this.draw();
    if (!this.#isReady) return;
    try {
      const host = { token: tokenOf(0), name: ownName() || "Player 1" };
      this.go(`?table=${(await call("site/tables", { ...wish, ...host })).code}`);
    } catch (error) {
      this.#wish = null;
      toast(/** @type {Error} */ (error).message);
      this.draw();
    }
  }
}

/**
 * The whole page, while a table waits for Python.
 * @param {Engine} engine
 */
export const waiting = (engine) =>
  h("main.doorstep", {}, icon(), progress(engine), warning(engine));

const icon = () => h("img", { src: "client/icon.svg", alt: "" });

/** @param {Engine} engine */
const warning = ({ isForgetful }) =>
  isForgetful && h("p.notice.abreast", {}, "This browser stores nothing here, so a reload ends the match.");

/** @param {Engine} engine */
function progress(engine) {
  const value = engine.isReady ? 1 : engine.progress;
  const label = engine.isDownloaded ? "Starting…" : "Downloading…";
  return h("label.progress", {}, label, h("progress", { value }));
}

/**
 * Download what one of the tables' routes gives.
 * @param {string} route
 * @param {RequestInit} [request]
 */
export async function saveFile(route, request) {
  const response = await backend.fetch(route, request);
  if (!response.ok) return toast((await response.json()).reason);
  const [, download] = response.headers.get("Content-Disposition")?.split('"') ?? [];
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download }).click();
}
