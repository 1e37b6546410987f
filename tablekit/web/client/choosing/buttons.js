// The choices that have no place on the table: moves, words, numbers, and cards that are out of sight.

import { button, h } from "../dom.js";
import { clamp, sum, textWidth, units } from "../layout/measures.js";
import { keyOf } from "./targets.js";

/** @import { Blank, Numbers, Tap, Targets } from "./targets.js" */

const MOST_BUTTONS = 3;
const MOST_CHIPS = 8;
/** The width of a chip beyond its words, in em. */
const CHIP_EDGES = 2;

/** Where the slider stands, and among which numbers. */
let slid = { among: "", at: 0 };

/** A button for each action. @param {Targets} targets */
export function moveButtons(targets) {
  const { chooser, angles, turning } = targets;
  if (turning) {
    const turn = button("↻ Turn", () => chooser.turn(), ".turn.repeats");
    return [angles.length > 1 && turn, button("Lay it", null, ".move.primary", targets.propsOf(turning))];
  }
  const taps = targets.choices.taps.filter(({ spot: [kind] }) => kind === "action");
  return fitting(taps, MOST_BUTTONS).map((tap) => {
    const [, key] = tap.spot;
    const title = targets.chooser.controls.actions.find(
      (/** @type {any} */ { name }) => name === key,
    ).help;
    const look = tap.look === "main" ? ".move.primary" : ".move";
    return button(tap.label, null, look, { key, title, ...targets.propsOf(tap) });
  });
}

/** A row of chips for each action's other pieces, and any slider or field. @param {Targets} targets */
export function answers(targets) {
  const { taps, numbers, blank } = targets.choices;
  const actions = taps.filter(({ spot: [kind] }) => kind === "action");
  const shown = new Set([...targets.drawn, ...actions.map(({ label }) => label)]);
  const chips = taps.filter(({ spot: [kind], label, refusal }) =>
    ["card", "stack"].includes(kind) ? !refusal && !shown.has(label) : kind !== "action" && !targets.turning,
  );
  const groups = [...new Set(chips.map(({ group }) => group))];
  const rows = groups.map((group) => {
    const some = fitting(
      chips.filter((tap) => tap.group === group),
      MOST_CHIPS,
    );
    // A few buttons have room to say what they do.
    const lead = group && some.length <= MOST_BUTTONS ? `${group} ` : "";
    const isGrid = some.every(({ cell }) => cell);
    const title = !lead && !isGrid && group;
    const texts = [...(title ? [title] : []), ...some.map(({ label }) => lead + label)];
    const width = sum(texts.map((text) => textWidth(text) + CHIP_EDGES)) * units().em;
    const long = !isGrid && (groups.length > 1 || width > innerWidth - 8 * units().em);
    const style = { "--across": Math.ceil(texts.length / (groups.length > 1 ? 1 : 2)) };
    return h(
      "div.chips.abreast",
      { key: group, role: "group", "aria-label": group ?? "Choices", class: { grid: isGrid, long }, style },
      title && h("small", {}, title),
      some.map((tap) => chip(tap, lead, targets)),
    );
  });
  return [...rows, numbers && slider(numbers, targets), blank && typing(blank, targets)];
}

/** @param {Tap} tap @param {string} lead @param {Targets} targets */
function chip(tap, lead, targets) {
  const [row, column] = tap.cell ?? [];
  const style = { "--row": row, "--column": column, "--colour": tap.colour };
  const props = { key: keyOf(tap.spot), style, ...targets.propsOf(tap) };
  const look = tap.colour ? ".chip.coloured" : ".chip";
  return button(h("span", {}, lead, suited(tap.label)), null, look, props);
}

/** Words, with the red suits in red. @param {string} text */
export function suited(text) {
  return text.split(/([♥♦])/).map((part, at) => (at % 2 ? h("span.red", {}, part) : part));
}

/** Of many buttons, those that are refused would only be in the way. @param {Tap[]} taps @param {number} most */
function fitting(taps, most) {
  return taps.length > most ? taps.filter(({ refusal }) => !refusal) : taps;
}

/** @param {Numbers} numbers @param {Targets} targets */
function slider(numbers, targets) {
  const { action, label, low, high, only } = numbers;
  const last = only.length ? only.length - 1 : high - low;
  if (slid.among !== keyOf(numbers)) slid = { among: keyOf(numbers), at: 0 };
  const slide = (/** @type {number} */ at) => {
    slid.at = clamp(0, at, last);
    targets.chooser.room.draw();
  };
  const value = String(only[slid.at] ?? low + slid.at);
  return h(
    "div.slider.abreast",
    { key: action, role: "group", "aria-label": label },
    button("−", () => slide(slid.at - 1), ".nudge", { "aria-label": "Less" }),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: slid.at,
      "aria-label": label,
      "aria-valuetext": value,
      oninput: (/** @type {any} */ { target }) => slide(Number(target.value)),
    }),
    button("+", () => slide(slid.at + 1), ".nudge", { "aria-label": "More" }),
    button(
      `${label} ${value}`,
      null,
      ".chip",
      targets.propsOf({ spot: ["value", value, action, 0], label }),
    ),
  );
}

/**
 * A field for a player's own words. It keeps what is typed while others move.
 * @param {Blank} blank @param {Targets} targets
 */
function typing({ action, label, asks, longest, examples }, { chooser }) {
  const field = () => /** @type {HTMLInputElement} */ (document.querySelector(".typing input"));
  const send = () => {
    const words = field().value.trim();
    if (words) chooser.tap({ spot: ["text", words, action, 0], label });
    else field().focus();
  };
  const suggest = () => {
    const next = examples.indexOf(field().value) + 1 || Math.floor(Math.random() * examples.length);
    field().value = examples[next % examples.length];
  };
  return h(
    "div.typing.abreast",
    { key: `${action} ${asks}` },
    h("input", {
      type: "text",
      maxlength: longest,
      autocomplete: "off",
      enterkeyhint: "send",
      placeholder: `Your ${asks}`,
      "aria-label": `Your ${asks}`,
      onkeydown: (/** @type {KeyboardEvent} */ { key, isComposing }) =>
        void (key === "Enter" && !isComposing && send()),
    }),
    examples.length > 0 && button("Idea", suggest, ".idea"),
    button(label, send, ".primary.send"),
  );
}
