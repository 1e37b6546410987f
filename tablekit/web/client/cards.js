// A card: the server's drawing of it, with whatever play has put on it.

import { pickKey } from "./choosing.js";
import { h } from "./dom.js";
import { enlargeable, showLarge } from "./enlarged.js";

const MOST_BACKS_SPREAD = 6;
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
const FOUR_COLOURS = "tablekit.four-colours";
// Which of a die's nine places have a pip, for each number.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

let table = "";
let looks = { tall: 1.4, back: "", backs: {}, zones: {}, edition: "" };
let hasFourColours = false;
try {
  hasFourColours = localStorage.getItem(FOUR_COLOURS) === "true";
} catch {
  // With storage switched off, the setting lasts as long as the page.
}

/** What tells one face from another. A back has none. */
export const faceKey = (face) => face?.key ?? "";

/** Whether a card reads from its left edge, so that it may be fanned tightly. */
export const isIndexed = (face) => !face || face.indexed;

/** A card's height over its width. All of a game's cards have one shape. */
export const tallOf = () => looks.tall;

/** Take up the looks of a table's game. */
export function showLooks(code, given) {
  [table, looks] = [code, given];
  document.documentElement.style.setProperty("--tall", looks.tall);
}

/** Where the game wants a zone or a counter, and its backdrop; undefined if it does not say. */
export function zoneLook(name) {
  return Object.hasOwn(looks.zones, name) ? looks.zones[name] : undefined;
}

/** The address of a front's, a back's or a backdrop's drawing. */
export const drawingUrl = (key) => `api/tables/${table}/drawings/${key}?${looks.edition}`;

export const fourColours = () => hasFourColours;

/** Draw clubs green and diamonds blue, or not, from the next time that the page is drawn. */
export function setFourColours(on) {
  hasFourColours = on;
  try {
    localStorage.setItem(FOUR_COLOURS, on);
  } catch {
    // As above.
  }
}

/**
 * One card, or with no face a back. With an `onclick` among its props it is a button.
 *
 * `stack` is the key of where it lies, which decides its back, and `marks` are what is on it.
 */
export function card(face, { stack, marks, ...props } = {}) {
  return h(
    props.onclick ? "button.card" : "div.card",
    {
      role: props.onclick ? null : "img",
      "aria-label": spoken(face, marks),
      "data-face": faceKey(face),
      ...enlargeable((face || marks) && (() => enlarge(face, marks))),
      ...props,
      class: { back: !face, ...props.class },
    },
    // The label lies under the drawing, so a card can be read before that has come.
    face && h("span.label", { style: { "--ink": face.colour } }, face.label),
    drawing(face, stack),
    marks && marked(marks),
  );
}

/** Show a card as large as the screen allows, with all that it says in words beside it. */
export function enlarge(face, marks) {
  const picture = h("img", { src: `${source(face)}&large`, alt: "" });
  const said = [face?.text, face?.details, ...markTexts(marks)].filter(Boolean);
  showLarge(face ? named(face) : "Face down", picture, said);
}

/** A die that shows a number. Past six it shows the figure. */
export function die(number, props = {}) {
  const pips = [...(PIPS[number] ?? "")].map((at) =>
    h("i", { style: { "grid-area": `${Math.floor(at / 3) + 1} / ${(at % 3) + 1}` } }),
  );
  const label = { role: "img", "aria-label": `a die showing ${number}` };
  return h("span.die", { ...label, ...props }, pips.length ? pips : h("b", {}, number));
}

/** All that a card says, for a screen reader. */
export function spoken(face, marks) {
  const front = face ? [named(face), face.text, face.details] : ["face down"];
  return [...front, ...markTexts(marks)].filter(Boolean).join(", ");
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

function named({ label, suit, tag }) {
  if (suit) return `${label.slice(0, -1)} of ${SUITS[label.at(-1)]}`;
  return tag ? `${label}, ${tag}` : label;
}

function source(face, stack) {
  const url = drawingUrl(face?.key ?? looks.backs[stack] ?? looks.back);
  return face?.suit && hasFourColours ? `${url}&four` : url;
}

function drawing(face, stack) {
  const src = source(face, stack);
  // Its key makes it a new element, as an old one would show the last card until this one came.
  return h("img.drawing", { key: src, src, alt: "", draggable: "false", onerror: tryAgain });
}

/** A phone that was offline for a moment gets its drawing when it is back. */
function tryAgain({ target }) {
  target.hidden = true;
  target.onload = () => (target.hidden = false);
  setTimeout(() => target.isConnected && target.setAttribute("src", target.src), 3000);
}

function marked({ counters, note, hints }) {
  return [
    note && h("span.written", { style: { "--length": note.length } }, note),
    h(
      "span.marks",
      {},
      hints.map((hint) => h("span.hint", {}, hint)),
      counters.map(({ label, value }) => h("span.counter", {}, h("b", {}, value), " ", label)),
    ),
  ];
}

function markTexts(marks) {
  if (!marks) return [];
  const counters = marks.counters.map(({ label, value }) => `${label} ${value}`.trim());
  return [marks.note, ...counters, ...marks.hints.map((hint) => `known: ${hint}`)];
}
