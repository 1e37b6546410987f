// The picks that have no place on the table: words, numbers, and cards that are out of sight.

import { isLegal } from "./choices.js";
import { button, h } from "../dom.js";
import { clamp } from "../layout/measures.js";
import { keyOf } from "./steps.js";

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
  const fields = choices.steps.filter(({ text }) => text).map((step) => typing(step, choices));
  const rows = open.map(([name, offers]) => {
    const legal = offers.filter(isLegal);
    const isNumber = ({ pick }) => pick.kind === "value" && Number.isFinite(Number(pick.value));
    if ((legal[0].span || legal.length > MOST_NUMBER_CHIPS) && legal.every(isNumber))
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
  return [...rows, ...fields];
}

/** A slider over many numbers. A `span` stands for every number between its two. */
function slider(name, offers, choices) {
  const [first] = offers;
  const count = first.span ? first.span[1] - first.span[0] + 1 : offers.length;
  const among = `${name} ${first.key} ${count}`;
  if (slid.among !== among) slid = { among, at: 0 };
  const slide = (at) => {
    slid.at = clamp(0, at, count - 1);
    choices.chooser.room.draw();
  };
  const offer = first.span
    ? withValue(first, "value", String(first.span[0] + slid.at))
    : offers[slid.at];
  const nudge = (sign, by, label) =>
    button(sign, () => slide(slid.at + by), ".nudge", { "aria-label": label });
  return h(
    "div.slider",
    { key: name, role: "group", "aria-label": name },
    nudge("−", -1, "Less"),
    h("input", {
      type: "range",
      min: 0,
      max: count - 1,
      value: slid.at,
      "aria-label": name,
      "aria-valuetext": offer.pick.label,
      oninput: ({ target }) => slide(Number(target.value)),
    }),
    nudge("+", 1, "More"),
    button(`${offer.action.label} ${offer.pick.label}`, null, ".chip", choices.forOffer(offer)),
  );
}

/** A field for a player's own words. It keeps what is typed while others move. */
function typing({ action, text: { most, ask, before, examples } }, choices) {
  const fieldOf = ({ target }) => target.closest(".typing").querySelector("input");
  const send = (event) => {
    const words = fieldOf(event).value.trim();
    if (!words) return fieldOf(event).focus();
    choices.forOffer(withValue({ action, actions: [action], before }, "text", words)).onclick();
  };
  const suggest = (event) => {
    const field = fieldOf(event);
    field.value =
      examples[
        (examples.indexOf(field.value) + 1 || Math.floor(Math.random() * examples.length)) %
          examples.length
      ];
  };
  return h(
    "div.typing",
    { key: `${action.name} ${ask}` },
    h("input", {
      type: "text",
      maxlength: most,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: `Your ${ask}`,
      "aria-label": `Your ${ask}`,
      onkeydown: (event) => void (event.key === "Enter" && !event.isComposing && send(event)),
    }),
    examples.length > 0 && button("Idea", suggest, ".idea"),
    button(action.label, send, ".primary.send"),
  );
}

function withValue(offer, kind, value) {
  const pick = { kind, value, label: value, stack: "" };
  return { ...offer, pick, key: keyOf(pick, offer.action) };
}
