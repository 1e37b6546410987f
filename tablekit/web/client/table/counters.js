// Counters: as small labels, as a headline for the whole room, or as the sign of a suit.

import { die, SUITS } from "./cards.js";
import { suited } from "../choosing/buttons.js";
import { h } from "../dom.js";
import { placed, px } from "../layout/measures.js";

export function counters(box) {
  return h("div.readings", { style: placed(box) }, box.piece.readings.map(reading));
}

export function reading({ key, label, value, kind }) {
  if (kind === "flag") return h("p.reading.flag", { key }, label);
  return h("p.reading", { key }, h("span", {}, label), " ", h("b", {}, value));
}

export function headline(box, { room }) {
  const { key, label, value } = box.piece.reading;
  const rolled = room.playback.log.filter(({ roll }) => roll).pop();
  const beside = rolled?.text.includes(value) && die(rolled.roll, { key: rolled.index });
  const words = [h("span", {}, beside, label), " ", h("b", { key: value }, value)];
  return !box.piece.isGone && h("p.headline", { key, style: styleOf(box) }, words);
}

/** What the seats have said, a column each. The newest row stays in sight. */
export function history(box) {
  const { label, names, rows } = box.piece.history;
  const row = (tag) => (cells) => h("tr", {}, cells.map((text) => h(tag, {}, suited(text))));
  const parts = [h("thead", {}, row("th")(names)), h("tbody", {}, rows.map(row("td")))];
  const props = { style: placed(box), tabindex: 0, role: "group", "aria-label": label };
  return h("div.history", props, h("table", {}, parts));
}

export function suit(box) {
  const { key, label, value } = box.piece.reading;
  const props = { key, style: styleOf(box) };
  // The selector asks for the plain symbol, where a phone would draw an emoji.
  const symbol = h("i", { "aria-hidden": "true", class: { red: "♥♦".includes(value) } }, `${value}\ufe0e`);
  const words = [h("span", {}, label), " ", symbol, h("b", {}, SUITS[value])];
  return !box.piece.isGone && h("p.sign", props, words);
}

const styleOf = (box) => ({ ...placed(box), "--font": px(box.font) });
