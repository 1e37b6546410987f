// The tray: cards that a seat has set aside one by one and can still take back, such as its picks.
// A tap drops one or, in a row, lifts it to be put in another place.

import { faceKey, spoken } from "../table/cards.js";
import { button } from "../dom.js";

/** Each of the seat's own fans as it was before any of its cards went to the tray. */
const whole = new Map();

/** The seat's own zone that holds just the cards of its open moves, with those cards in order. */
export function trayOf(own, chooser) {
  const taken = chooser.controls?.taken ?? [];
  const isCard = ({ picks }) => picks.length === 1 && picks[0].kind === "card";
  if (!taken.length || !taken.every(isCard)) return null;
  const names = taken.map(({ picks }) => picks[0].value);
  const sorted = (list) => JSON.stringify([...list].sort());
  const zone = own?.areas.find(
    ({ layout, stacks }) =>
      layout !== "pile" && sorted(stacks[0].cards.map((face) => face?.name)) === sorted(names),
  );
  if (!zone) return null;
  const { cards } = zone.stacks[0];
  const faces = names.map((name) => cards.find((face) => face.name === name));
  const dropping = (at) => ({
    onclick: () => chooser.shift(names.indexOf(cards[at].name), null),
    "aria-label": `Take back ${spoken(cards[at])}`,
  });
  const lifting = (at) => ({
    onclick: () => tap(at, faces, chooser),
    caption: at + 1,
    class: { chosen: chooser.lifted === at, movable: true },
    "aria-label": `${at + 1}: ${cards[at].label}`,
    "aria-pressed": String(chooser.lifted === at),
  });
  return { zone, faces, propsAt: zone.layout === "row" ? lifting : dropping };
}

function tap(at, faces, chooser) {
  const { lifted } = chooser;
  if (lifted === null || lifted === at || !faces[lifted]) return chooser.lift(at);
  chooser.shift(lifted, at);
  chooser.cancel();
}

/** A panel whose hand keeps gaps for the tray's cards, so that no card shifts under a finger. */
export function withGaps(own, tray) {
  const isHand = (zone) => zone.layout === "fan" && zone !== tray?.zone && zone.stacks.length === 1;
  return { ...own, areas: own.areas.map((zone) => (isHand(zone) ? gapped(zone, tray) : zone)) };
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
