// The tray: cards that a seat has set aside one by one and can still take back, such as its picks.
// They stay under the thumb, where they can be dropped and, in a row, put in another order.

import { card, faceKey } from "./cards.js";
import { button, h } from "./dom.js";

/** Each of the seat's own fans as it was before any of its cards went to the tray. */
const whole = new Map();

/** The seat's own zone that holds just the cards of its open moves, with those cards in order. */
export function trayOf(own, controls) {
  const taken = controls?.taken ?? [];
  if (
    !taken.length ||
    !taken.every(({ picks }) => picks.length === 1 && picks[0].kind === "card")
  ) {
    return null;
  }
  const names = taken.map(({ picks }) => picks[0].value);
  const sorted = (list) => JSON.stringify([...list].sort());
  const zone = own?.areas.find(
    ({ layout, stacks }) =>
      layout !== "pile" && sorted(stacks[0].cards.map((face) => face?.name)) === sorted(names),
  );
  const faceOf = (name) => zone.stacks[0].cards.find((face) => face.name === name);
  return zone ? { zone, faces: names.map(faceOf) } : null;
}

/** A panel less its tray. Its hand keeps gaps, so that no card shifts under a finger. */
export function withGaps(own, tray) {
  const areas = own.areas.filter((zone) => zone !== tray?.zone);
  return {
    ...own,
    areas: areas.map((zone) => (zone.layout === "fan" ? gapped(zone, tray) : zone)),
  };
}

function gapped(zone, tray) {
  const [stack] = zone.stacks;
  if (!tray) whole.set(stack.key, stack.cards.map(faceKey));
  const before = [...(whole.get(stack.key) ?? [])];
  if (!tray || before.length !== stack.count + tray.faces.length) return zone;
  const gaps = tray.faces.map((face, number) => {
    const at = before.lastIndexOf(faceKey(face));
    before[at] = null;
    return { at, text: tray.zone.layout === "row" ? number + 1 : "" };
  });
  if (gaps.some(({ at }) => at < 0)) return zone;
  return { ...zone, stacks: [{ ...stack, gaps: gaps.sort((one, other) => one.at - other.at) }] };
}

/** The tray's cards. In a row a tap lifts one, and a tap on another puts it there. */
export function trayCards({ zone, faces }, chooser) {
  const isRow = zone.layout === "row";
  const tap = (at) => {
    if (!isRow) return chooser.shift(at, null);
    const { lifted } = chooser;
    if (lifted === null || lifted === at || !faces[lifted]) return chooser.lift(at);
    chooser.shift(lifted, at);
    chooser.cancel();
  };
  const laid = (face, at) => {
    const isLifted = chooser.lifted === at;
    const props = {
      onclick: () => tap(at),
      class: { chosen: isLifted },
      "aria-label": isRow ? `${at + 1}: ${face.label}` : `Take back ${face.label}`,
      "aria-pressed": isRow && String(isLifted),
      "data-slide": `tray ${faceKey(face)}`,
    };
    return h("figure", { key: face.name }, card(face, props), isRow && h("figcaption", {}, at + 1));
  };
  return h(
    "div.tray",
    { role: "group", "aria-label": zone.label, "data-stack": zone.stacks[0].key },
    faces.map(laid),
  );
}

/** The buttons for the card that is lifted, if one is. */
export function trayButtons({ faces }, chooser) {
  const at = chooser.lifted;
  if (!faces[at]) return null;
  const moving = (label, to) =>
    button(label, () => faces[to] && chooser.shift(at, to), "", {
      "aria-disabled": String(!faces[to]),
    });
  return [
    moving("Earlier", at - 1),
    moving("Later", at + 1),
    button("Remove", () => chooser.shift(at, null)),
    button("OK", () => chooser.cancel(), ".primary"),
  ];
}
