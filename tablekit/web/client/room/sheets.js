// The bar at the top, and the sheets that it opens: the rules, the log, the players and the scores.

import { cardSettings } from "../table/cards.js";
import { button, capital, h, sheetOf } from "../dom.js";
import { scores } from "./evening.js";
import { log } from "../table/log.js";
import { players } from "./players.js";
import { soundButton } from "../table/sounds.js";

/** A sentence that is only for a keyboard. */
const HOW_TO_TYPE = /\bType `[^.]*\.\s*/g;
const SHEETS = {
  Rules: (room) => [rules(room), cardSettings(() => room.draw())],
  Log: (room) => log(room.playback.log, true, room.playback.panels),
  Players: players,
  Scores: scores,
};

export function topBar(room) {
  const names = room.table.match === null ? ["Rules"] : ["Rules", "Log", "Players"];
  const opening = (name) => button(name, () => room.show(name), ".quiet", { key: name });
  const tools = room.table.match !== null && soundButton(room);
  return h(
    "header.top.abreast",
    {},
    h("a", { href: "./" }, h("img", { src: "client/icon.svg", alt: "Front page" })),
    h("h1", {}, room.game.title),
    h("nav", {}, tools, names.map(opening)),
  );
}

export function sheet(room) {
  const name = room.sheet;
  return name && sheetOf(name, () => room.show(null), SHEETS[name](room), { key: name });
}

function rules({ game }) {
  const { paragraphs, house_rules: houseRules } = game.leaflet;
  const plain = (text) =>
    game.options.reduce((sofar, { name, label }) => sofar.replaceAll(name, label), text);
  const worded = (text) =>
    plain(text)
      .split("`")
      .map((part, at) => (at % 2 ? h("b", {}, part) : part));
  const paragraph = (text) =>
    text.startsWith("- ") ? h("p.item", {}, worded(text.slice(2))) : h("p", {}, worded(text));
  const changes = [
    ...houseRules.map(([name, summary]) => [name.replaceAll("-", " "), summary]),
    ...game.options.filter((option) => option.changed).map(inWords),
  ];
  const term = ([name, text]) => [h("dt", {}, capital(name)), h("dd", {}, capital(text))];
  return [
    changes.length > 0 && [h("h3", {}, "At this table"), h("dl", {}, changes.map(term))],
    paragraphs
      .map((text) => text.replace(HOW_TO_TYPE, "").trim())
      .filter(Boolean)
      .map(paragraph),
  ];
}

/** An option that is not as it comes in the box, and what it means. */
function inWords({ kind, label, help, value }) {
  if (kind === "words") return [`our own ${label}`, `${value} of them`];
  if (kind === "bool") return [`${value ? "with" : "without"} ${label}`, value ? help : ""];
  return [`${label}: ${[value ?? "none"].flat().join(", ")}`, help];
}
