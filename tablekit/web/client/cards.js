// Cards, and the stacks and areas in which they lie.

import { pickKey } from "./choosing.js";
import { h } from "./dom.js";

const MOST_BACKS_SPREAD = 6;
let photos = new Map();

/** What tells one face from another. A back has none. */
export const faceKey = (face) => (face ? [face.name, face.label, face.colour].join("\n") : "");

/** Say which faces have photos. */
export function showPhotos(code, listed) {
  const url = (key) => `api/tables/${code}/photos/${key}`;
  photos = new Map(listed.map(({ face, key }) => [faceKey(face), url(key)]));
}

/** One card, or with no face a back. With an `onclick` among its props it is a button. */
export function card(face, props = {}) {
  const photo = photos.get(faceKey(face));
  const picture = photo ? h("img", { src: photo, alt: "", onerror }) : face?.emoji;
  const [, rank, suit] = face?.label.match(/^(.{1,2})([♠♥♦♣])$/u) ?? [];
  const looks = {
    back: !face,
    filled: face?.tag && face.colour,
    pictured: picture,
    photo,
    wordy: face?.label.length > 3,
    written: face?.text,
  };
  return h(
    props.onclick ? "button.card" : "div.card",
    {
      role: props.onclick ? null : "img",
      "aria-label": spoken(face),
      "data-face": faceKey(face),
      title: face?.text || (looks.wordy && face.label),
      style: { "--ink": face?.colour, "--letters": face && longestWord(face.label) },
      ...props,
      class: { ...looks, ...props.class },
    },
    picture && h("span.picture", {}, picture),
    face && h("span.label", {}, rank ?? face.label),
    // The selector asks for the plain symbol, where a phone would draw an emoji.
    suit && h("span.suit", {}, `${suit}\ufe0e`),
    face?.tag && h("span.tag", {}, face.tag),
    face?.text && h("span.text", {}, face.text),
  );
}

/** A zone with its name. `choices` says what in it can be tapped. */
export function area(zone, choices, target) {
  const [first] = zone.stacks;
  const isSlots = first.slot !== null;
  const spread = isSlots || isSpread(zone, first);
  const size = spread && !isSlots ? first.count + (first.gaps?.length ?? 0) : 0;
  return h(
    `div.area.${zone.layout}`,
    {
      key: zone.name,
      role: "group",
      "aria-label": zone.label,
      class: { slots: isSlots, spread, many: size > 5, heaps: size > 21, bare: !first.count },
      style: { "--slots": zone.stacks.length },
    },
    h(
      "div.stacks",
      {},
      zone.stacks.map((each) => stack(zone, each, choices)),
    ),
    h("div.name", { "aria-hidden": "true" }, zone.label),
    target && h("button.target", { "aria-label": zone.label, ...target }),
  );
}

/** The outline of a card that is not there. */
export function gap(text = "", props = {}) {
  return h("div.card.gap", { "aria-hidden": "true", ...props }, text);
}

/** Whether each card has a place of its own. Of a hidden hand, the number says all there is. */
function isSpread({ layout }, { cards, count }) {
  return layout === "row" || (layout === "fan" && cards.length > 0 && count > 0);
}

function stack(zone, pile, choices) {
  const { key, slot, count } = pile;
  const spread = isSpread(zone, pile);
  const target = slot !== null && choices.claim(pickKey("slot", key, slot));
  const name = slot === null ? zone.label : `${zone.label} ${slot}`;
  const holding = count ? spoken(pile.cards.at(-1)) : "empty";
  const isCrowded = !pile.cards.length && count > MOST_BACKS_SPREAD;
  return h(
    "div.stack",
    { key, role: slot === null ? null : "group", "aria-label": slot !== null && name },
    h(
      "div.cards",
      { "data-stack": key, class: { heap: !spread, laid: spread, crowded: isCrowded } },
      count ? (spread ? laidOut : heaped)(zone, pile, choices) : gap(),
      !spread && count > 1 && h("span.count", {}, count, h("span.unseen", {}, " cards")),
      !count && h("span.unseen", {}, "empty"),
    ),
    slot !== null && h("div.name", { "aria-hidden": "true" }, slot),
    target && h("button.target", { "aria-label": `${name}: ${holding}`, ...target }),
  );
}

/** The top card, over the next, which shows while a new one is flying in. */
function heaped(zone, { key, count, cards }, choices) {
  const top = cards.at(-1);
  const under = { key: "under", class: { under: true }, "aria-hidden": "true" };
  return [
    count > 1 && card(cards.at(-2), under),
    card(top, { key: count, ...(top && choices.claim(pickKey("card", key, top.name))) }),
  ];
}

function laidOut({ layout }, { key, count, cards, captions, gaps = [] }, choices) {
  const copies = new Map();
  const laid = Array.from({ length: count }, (_, at) => {
    const [face, kind] = [cards[at], faceKey(cards[at])];
    copies.set(kind, (copies.get(kind) ?? 0) + 1);
    const spot = `${key} ${kind} ${copies.get(kind)}`;
    const byName = face && choices.claim(pickKey("card", key, face.name), spot);
    const byPlace = !byName && layout === "row" && choices.claim(pickKey("position", key, at + 1));
    const label = byPlace && { "aria-label": `Card ${at + 1}: ${spoken(face)}` };
    const one = card(face, { key: spot, "data-slide": spot, ...(byName || byPlace), ...label });
    if (!captions[at]) return one;
    return h("figure", { key: spot }, one, h("figcaption", {}, captions[at]));
  });
  for (const { at, text } of gaps) laid.splice(at, 0, gap(text, { key: `gap ${at}` }));
  return laid;
}

function spoken(face) {
  if (!face) return "face down";
  const suits = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
  const label = face.label.replace(/[♠♥♦♣]$/u, (suit) => ` of ${suits[suit]}`);
  return [label, face.tag, face.text, face.details].filter(Boolean).join(", ");
}

function longestWord(text) {
  return Math.max(...text.split(" ").map((word) => word.length));
}

/** A photo that cannot be read leaves the card with its name. */
function onerror(event) {
  event.target.hidden = true;
}
