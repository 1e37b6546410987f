// The front page: join a table by its code, go back to one, or open one.

import { call } from "./connection.js";
import { h, patch } from "./dom.js";
import { knownTables, rememberTable } from "./memory.js";
import { toast } from "./voice.js";

const RECENT = 3;

export async function showHome(page) {
  const games = await call("games").catch((error) => toast(error.message));
  const recent = knownTables().filter((table) => table.title);
  patch(page, [
    h(
      "main.home",
      {},
      h("h1", {}, h("img", { src: "client/icon.svg", alt: "" }), "tablekit"),
      joining(),
      recent.length > 0 && h("h2", {}, "Your tables"),
      h("div.boxes", {}, recent.slice(0, RECENT).map(visited)),
      h("h2", {}, "Open a table"),
      h("div.boxes", {}, games?.map(box)),
    ),
  ]);
}

function joining() {
  const onsubmit = (event) => {
    event.preventDefault();
    const code = event.target.elements.code.value.replace(/[^a-z]/gi, "").toUpperCase();
    if (code) location.assign(code);
  };
  const spelling = { autocapitalize: "characters", autocomplete: "off", spellcheck: "false" };
  return h(
    "form.paper.entry",
    { onsubmit },
    h("label", { for: "code" }, "Have a code?"),
    h("input.code", { id: "code", maxlength: 12, required: true, ...spelling }),
    h("button.button.primary", {}, "Join"),
  );
}

function visited({ code, title }) {
  return h("a.paper.box", { href: code }, h("strong", {}, title), h("small", {}, code));
}

function box({ name, title, summary, players }) {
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
    h("small", {}, players),
    h("span", {}, summary),
  );
}
