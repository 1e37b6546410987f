// Counters: as small labels, as a headline for the whole room, or as the sign of a suit.

import { die } from "./cards.js";
import { h } from "./dom.js";
import { placed, px } from "./measures.js";

const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };

export function counters(box) {
  return h("div.readings", { style: placed(box) }, box.piece.readings.map(reading));
}

export function reading({ key, label, value, kind }) {
  if (kind === "flag") return h("p.reading.flag", { key }, label);
  return h("p.reading", { key }, h("span", {}, label), " ", h("b", {}, value));
}

export function headline(
  {
    piece: {
      reading: { key, label, value },
      isGone,
    },
    font,
    ...box
  },
  { room },
) {
  const rolled = room.playback.log.findLast(({ roll }) => roll);
  const beside = rolled?.text.includes(value) && die(rolled.roll, { key: rolled.index });
  const props = { key, style: { ...placed(box), "--font": px(font) } };
  return (
    !isGone &&
    h("p.headline", props, h("span", {}, beside, label), " ", h("b", { key: value }, value))
  );
}

export function suit({
  piece: {
    reading: { key, label, value },
    isGone,
  },
  font,
  ...box
}) {
  const props = { key, "data-suit": SUITS[value], style: { ...placed(box), "--font": px(font) } };
  // The selector asks for the plain symbol, where a phone would draw an emoji.
  const symbol = h("i", { "aria-hidden": "true" }, `${value}\ufe0e`);
  return !isGone && h("p.sign", props, h("span", {}, label), " ", symbol, h("b", {}, SUITS[value]));
}
