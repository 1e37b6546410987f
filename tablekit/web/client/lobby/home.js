// The front page: join a table by its code, go back to one, or open one.

import { call } from "../net/connection.js";
import { entry, h, patch } from "../dom.js";
import { knownTables, rememberTable } from "../net/memory.js";
import { toast } from "../voice.js";

const RECENT = 3;
const FEW = 6;

export async function showHome(page) {
  const games = await call("games").catch((error) => toast(error.message));
  const recent = knownTables().filter((table) => table.title);
  patch(page, [
    h(
      "main.home",
      {},
      h("h1.abreast", {}, h("img", { src: "client/icon.svg", alt: "" }), "tablekit"),
      joining(),
      recent.length > 0 && h("h2", {}, "Your tables"),
      h("div.boxes", {}, recent.slice(0, RECENT).map(visited)),
      games?.length > 0 && h("h2", {}, "Open a table"),
      shelves(games ?? [], box),
    ),
  ]);
}

/** The games under their headings. A few need none. `box` draws one. */
export function shelves(games, box) {
  const sorted = [...games].sort((one, other) => one.order - other.order);
  if (games.length <= FEW) return h("div.boxes", {}, sorted.map(box));
  return [...new Set(sorted.map((game) => game.heading))].map((heading) => [
    h("h3", {}, heading),
    h("div.boxes", {}, sorted.filter((game) => game.heading === heading).map(box)),
  ]);
}

/** Where a code, or a whole link, leads. A secret word after it goes along. */
function addressIn(text) {
  const [, link, word = location.hash] = text.trim().match(/^([^#]*)(#.*)?$/);
  const last = link.split("?")[0].split("/").filter(Boolean).pop() ?? "";
  const code = last.replace(/[^a-z]/gi, "").toUpperCase();
  return code && code + word;
}

function joining() {
  const join = (text) => addressIn(text) && location.assign(addressIn(text));
  const spelling = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  const field = h("input.code", { id: "code", required: true, ...spelling });
  return entry("Have a code?", field, join, h("button.button.primary", {}, "Join"));
}

function visited({ code, title }) {
  const href = code + location.hash;
  return h("a.paper.box", { href }, h("strong", {}, title), h("small", {}, code));
}

function box({ name, title, summary, facts }) {
  const onclick = async () => {
    try {
      const { code, token } = await call("tables", { game: name });
      rememberTable(code, { token, title });
      location.assign(code);
    } catch (error) {
      toast(error.message);
    }
  };
  return h(
    "button.paper.box",
    { onclick },
    h("strong", {}, title),
    h("small", {}, facts),
    h("span", {}, summary),
  );
}
