// Cards fly from where they were to where they are. A hidden card has no identity, so the flights
// are worked out from what each stack has lost and gained.

import { faceKey } from "./cards.js";

const FLIGHT = { duration: 380, easing: "cubic-bezier(0.25, 0.8, 0.3, 1)", fill: "backwards" };
const STAGGER_MS = 40;
const MOST_FLIGHTS = 14;

const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Call `draw`, which turns one scene into another, and show the difference as movement. */
export function moving(before, after, draw) {
  if (!before || prefersStillness() || document.hidden) return draw();
  const flights = flightsBetween(before, after).slice(-MOST_FLIGHTS);
  const starts = flights.map(({ from }) => from && find(from)?.getBoundingClientRect());
  const places = new Map(sliders().map((node) => [node.dataset.slide, placeOf(node)]));
  draw();
  for (const node of sliders()) slide(node, places.get(node.dataset.slide));
  flights.forEach(({ to }, at) => fly(starts[at], find(to), at * STAGGER_MS));
}

/** Scroll as little as will show the first element of a kind, if there is one. */
export function bringIntoView(selector) {
  const behavior = prefersStillness() ? "instant" : "smooth";
  document.querySelector(selector)?.scrollIntoView({ block: "nearest", behavior });
}

function flightsBetween(before, after) {
  const [was, now] = [cardsOf(before), cardsOf(after)];
  const [lost, gained] = [without(was, now), without(now, was)];
  const couldBe = (one, other) => !one.face || !other.face;
  const flights = gained.map((to) => ({ to }));
  for (const fits of [
    (from, to) => to.face && from.face === to.face,
    (from, to) => couldBe(from, to) && from.stack === to.stack,
    (from, to) => couldBe(from, to) && from.owner === to.owner,
    couldBe,
  ]) {
    for (const flight of flights.filter(({ from }) => !from)) {
      const at = lost.findIndex((from) => fits(from, flight.to));
      if (at >= 0) [flight.from] = lost.splice(at, 1);
    }
  }
  return flights.filter(({ from, to }) => from?.stack !== to.stack);
}

function cardsOf(scene) {
  return [scene, scene.own, ...scene.others].flatMap((holder) =>
    (holder?.areas ?? [])
      .flatMap((area) => area.stacks)
      .flatMap(({ key, count, cards }) =>
        Array.from({ length: count }, (_, at) => ({
          stack: key,
          owner: holder.seat,
          face: faceKey(cards[at]),
        })),
      ),
  );
}

/** The cards of one list that have no twin, in the same stack, in another. */
function without(cards, others) {
  const name = ({ stack, face }) => `${stack} ${face}`;
  const twins = new Map();
  for (const other of others) twins.set(name(other), (twins.get(name(other)) ?? 0) + 1);
  return cards.filter((card) => {
    const left = twins.get(name(card)) ?? 0;
    twins.set(name(card), left - 1);
    return left <= 0;
  });
}

/** The element of a card or, if that is not drawn, the nearest thing to it. */
function find({ stack, face }) {
  const holder = document.querySelector(`#page [data-stack="${CSS.escape(stack)}"]`);
  const cards = [...(holder?.querySelectorAll(".card") ?? [])].reverse();
  return cards.find((card) => card.dataset.face === face) ?? cards[0];
}

function fly(start, card, delay) {
  if (!card) return;
  const timing = { ...FLIGHT, delay };
  if (!start) return card.animate({ opacity: [0, 1], scale: [0.7, 1] }, timing);
  // A copy flies above the page, where no scrolling box can clip it.
  const end = card.getBoundingClientRect();
  const copy = card.cloneNode(true);
  copy.className = copy.className.replace(/\b(offered|dimmed|chosen)\b/g, "");
  copy.tabIndex = -1;
  copy.style.setProperty("--w", `${end.width}px`);
  document.getElementById("flights").append(copy);
  const at = (box) => `translate(${box.x}px, ${box.y}px) scale(${box.width / end.width})`;
  copy.animate({ transform: [at(start), at(end)] }, timing).onfinish = () => copy.remove();
  if (card.dataset.face) card.animate({ opacity: [0, 0] }, timing);
}

function sliders() {
  return [...document.querySelectorAll("#page [data-slide]")];
}

/** Where an element is within its stack or track, which may itself have moved. */
function placeOf(node) {
  const [own, home] = [node, node.closest("[data-stack], .track")].map((each) =>
    each.getBoundingClientRect(),
  );
  return { x: own.x - home.x, y: own.y - home.y };
}

function slide(node, was) {
  const now = placeOf(node);
  if (!was || Math.hypot(was.x - now.x, was.y - now.y) < 2) return;
  const duration = node.matches(".card") ? FLIGHT.duration : 2 * FLIGHT.duration;
  const offset = `translate(${was.x - now.x}px, ${was.y - now.y}px)`;
  node.animate({ transform: [offset, "none"] }, { ...FLIGHT, duration });
}
