// A card: the server's drawing of it, with whatever play has put on it.

import { h } from "../dom.js";
import { showLarge } from "./enlarged.js";
import { hasFourColours, rememberFourColours } from "../net/memory.js";

export const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
// Which of a die's nine places have a pip, for each number.
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

let table = "";
let looks = { tall: 1.4, back: "", backs: {}, zones: {}, edition: "" };
let isInFourColours = hasFourColours();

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
  document.documentElement.classList.toggle("round-cards", Boolean(looks.round));
}

/** Where the game wants a zone or a counter, and its backdrop; undefined if it does not say. */
export function zoneLook(name) {
  return Object.hasOwn(looks.zones, name) ? looks.zones[name] : undefined;
}

/** The address of a front's, a back's or a backdrop's drawing. */
export const drawingUrl = (key) => `api/tables/${table}/drawings/${key}?${looks.edition}`;

/** How to look at a card and, for an ordinary deck, the choice of four colours. */
export function cardSettings(redraw) {
  const onchange = ({ target }) => {
    isInFourColours = target.checked;
    rememberFourColours(isInFourColours);
    redraw();
  };
  const box = h("input", { type: "checkbox", checked: isInFourColours, onchange });
  return [
    h("h3", {}, "Cards"),
    h("p", {}, "To see a card large, hold a finger on it, right-click it or press Z."),
    looks.suited && h("label.four-colours.abreast", {}, box, "Four colours: green clubs and blue diamonds"),
  ];
}

/**
 * One card, or with no face a back.
 *
 * `stack` is the key of where it lies, which decides its back, and `marks` are what is on it.
 */
export function card(face, { stack, marks, ...props } = {}) {
  const footed = face?.text && !face.emoji && !marks?.note && marks?.counters.length > 0;
  return h(
    "div.card",
    {
      role: "img",
      "aria-label": spoken(face, marks),
      "data-face": faceKey(face),
      onenlarge: (face || marks) && (() => enlarge(face, marks)),
      ...props,
      class: { back: !face, footed, ...props.class },
    },
    // The label lies under the drawing, so a card can be read before that has come.
    face && !footed && h("span.label", { style: { "--ink": face.colour } }, face.label),
    drawing(face, stack),
    marks && marked(marks, face),
  );
}

/** Show a card as large as the screen allows, with all that it says in words beside it. */
export function enlarge(face, marks, refusal = "") {
  const picture = h("img", { src: `${source(face)}&large`, alt: "" });
  const said = [face?.text, face?.details, ...markTexts(marks), refusal && `Not now: ${refusal}.`];
  showLarge(face ? named(face) : "Face down", picture, said.filter(Boolean));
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

function named({ label, suit, tag }) {
  if (suit) return `${label.slice(0, -1)} of ${SUITS[label.at(-1)]}`;
  return tag ? `${label}, ${tag}` : label;
}

function source(face, stack) {
  const url = drawingUrl(face?.key ?? looks.backs[stack] ?? looks.back);
  return face?.suit && isInFourColours ? `${url}&four` : url;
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

function marked({ counters, note, clues, tag }, face) {
  const cornered = face?.corners.length > 0;
  // Words fill a blank card, and take only the lower part of one that has something to show.
  const lower = Boolean(face && (cornered || face.text || face.emoji || face.indexed));
  return [
    tag && h([...tag].length > 2 ? "span.tag" : "span.coin", {}, tag),
    note && h("span.written", { class: { lower }, style: { "--length": note.length } }, note),
    h(
      "span.marks.abreast",
      { class: { cornered, wordy: face?.text } },
      clues.map(clue),
      counters.map(counter),
    ),
  ];
}

/** Such as "2 damage" or "on Fox A". Where there is too little room, it is the label that is cut. */
function counter({ label, value }) {
  const parts = [label && h("span", {}, label), value && h("b", {}, value)];
  return h("span.counter", {}, /^[-+−]?\d/.test(value) ? parts.reverse() : parts);
}

/** What a card is, or struck out what it is not. A colour's initial is for those who confuse them. */
function clue({ text, is_so: isSo, colour }) {
  const props = { class: { struck: !isSo, coloured: colour }, style: { "--hinted": colour } };
  return h("span.hint", props, colour && !isSo ? text[0].toUpperCase() : text);
}

function markTexts(marks) {
  if (!marks) return [];
  const counters = marks.counters.map(({ label, value }) => `${label} ${value}`.trim());
  return [marks.tag, marks.turned, marks.note, ...counters, ...marks.hints.map((hint) => `known: ${hint}`)];
}
