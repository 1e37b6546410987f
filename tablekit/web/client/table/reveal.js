// A comparison: piles turned over side by side, with the cards that two of them share joined.

import { card, enlarge } from "./cards.js";
import { alone, h } from "../dom.js";

const THREADS = ["#e8890c", "#d6409f", "#2b8fe8", "#1fa35c", "#8e5ce6"];
const colourOf = ([at]) => THREADS[at % THREADS.length];

/** Piles side by side, with so many positions turned up. */
export function comparison({ columns, notes, tags, links = [] }, shown = Infinity) {
  const depth = Math.max(...columns.map(({ cards }) => cards.length));
  // A card's note waits for the card that it is joined to, or it would give that away.
  const joined = notes.length ? links.filter((pair) => Math.max(...pair) < shown) : [];
  const isTold = (at) => at < shown && (links.find(([own]) => own === at)?.[1] ?? 0) < shown;
  const laid = (face, at, side) => {
    const link = joined.findIndex((pair) => pair[side] === at);
    const props = {
      class: {
        joined: link >= 0,
        missed: link < 0 && shown >= depth && links.length && notes.length,
      },
      style: { "--thread": link >= 0 ? colourOf(joined[link]) : null },
      onclick: at < shown && alone(() => enlarge(face)),
    };
    const marks = tags[at] && !side && { tag: tags[at], counters: [], clues: [], hints: [] };
    return h("li", props, card(at < shown ? face : null, { key: at < shown, marks }));
  };
  const pile = ({ title, cards }, side) =>
    h(
      "div.pile",
      {},
      h("h3", {}, title),
      h(
        "ol",
        {},
        cards.map((face, at) => laid(face, at, side)),
      ),
    );
  const note = (text, at) => h("li.note", { class: { blank: !text } }, isTold(at) && (text || "–"));
  const piles = columns.map(pile);
  const isPair = columns.length === 2 && depth > 1;
  if (isPair && notes.length) piles.splice(1, 0, threads(joined, depth));
  return h(
    "div.comparison",
    {
      class: { pair: isPair },
      style: { "--depth": depth, "--piles": columns.length },
    },
    notes.length > 0 && h("div.pile.notes", {}, h("h3", {}), h("ol", {}, notes.map(note))),
    piles,
  );
}

/** A line between each two that are joined. It is drawn both ways, for upright and wide screens. */
function threads(links, depth) {
  const drawn = (look, path) =>
    h(
      `svg.${look}`,
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      links.map((pair) => {
        const [from, to] = pair.map((at) => ((at + 0.5) * 100) / depth);
        return h("path", {
          key: String(pair),
          class: { level: from === to },
          style: { "--thread": colourOf(pair) },
          d: path(from, to),
        });
      }),
    );
  return h(
    "div.pile.threads",
    { "aria-hidden": "true" },
    h("h3", {}),
    h(
      "div",
      {},
      drawn("across", (from, to) => `M0 ${from}C60 ${from} 40 ${to} 100 ${to}`),
      drawn("down", (from, to) => `M${from} 0C${from} 60 ${to} 40 ${to} 100`),
    ),
  );
}
