// The picks that have no place on the table: words, numbers, and cards that are out of sight.

import { isLegal } from "./choices.js";
import { button, h } from "./dom.js";
import { clamp } from "./measures.js";

const MOST_NUMBER_CHIPS = 14;

/** Where the slider stands, and among which numbers. */
let slid = { among: "", at: 0 };

export function answers(choices) {
  const groups = new Map();
  for (const offer of choices.next.values()) {
    const { key, pick, action, ask } = offer;
    const isAtHand = choices.drawn.has(key) && pick.kind !== "seat";
    if (isAtHand || (!isLegal(offer) && pick.kind !== "value")) continue;
    const name = ask === action.label.toLowerCase() ? action.label : `${action.label}: ${ask}`;
    groups.set(name, [...(groups.get(name) ?? []), offer]);
  }
  const open = [...groups].filter(([, offers]) => offers.some(isLegal));
  return open.map(([name, offers]) => {
    const legal = offers.filter(isLegal);
    const isNumber = ({ pick }) => pick.kind === "value" && Number.isFinite(Number(pick.value));
    if (legal.length > MOST_NUMBER_CHIPS && legal.every(isNumber))
      return slider(name, legal, choices);
    const chip = (offer) =>
      button(offer.pick.label, null, ".chip", { key: offer.key, ...choices.forOffer(offer) });
    const isNamed = open.length > 1 || choices.ready.length > 0;
    // Of a long run of numbers, those that are refused would only be in the way.
    const shown = offers.length > 8 ? legal : offers;
    return h(
      "div.chips",
      { key: name, role: "group", "aria-label": name },
      isNamed && h("small", {}, offers[0].action.label),
      shown.map(chip),
    );
  });
}

function slider(name, offers, choices) {
  const among = `${name} ${offers[0].key} ${offers.length}`;
  if (slid.among !== among) slid = { among, at: 0 };
  const slide = (at) => {
    slid.at = clamp(0, at, offers.length - 1);
    choices.chooser.room.draw();
  };
  const offer = offers[slid.at];
  const nudge = (sign, by, label) =>
    button(sign, () => slide(slid.at + by), ".stepper", { "aria-label": label });
  return h(
    "div.slider",
    { key: name, role: "group", "aria-label": name },
    nudge("−", -1, "Less"),
    h("input", {
      type: "range",
      min: 0,
      max: offers.length - 1,
      value: slid.at,
      "aria-label": name,
      "aria-valuetext": offer.pick.label,
      oninput: (event) => slide(Number(event.target.value)),
    }),
    nudge("+", 1, "More"),
    button(`${offer.action.label} ${offer.pick.label}`, null, ".chip", choices.forOffer(offer)),
  );
}
