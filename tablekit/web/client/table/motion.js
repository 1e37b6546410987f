// Cards fly from where they were to where they are. A hidden card has no identity, so the flights
// are worked out from what each stack has lost and gained.

import { faceKey } from "./cards.js";

const FLIGHT = { duration: 380, easing: "cubic-bezier(0.25, 0.8, 0.3, 1)", fill: "backwards" };
const STAGGER_MS = 40;
const MOST_FLIGHTS = 14;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Where the card that was last dragged was let go, which is where its flight begins. */
let dropped = null;

/** Call `draw`, which turns one scene into another, and show the difference as movement. */
export function moving(before, after, draw) {
  if (!before || prefersStillness() || document.hidden) return draw();
  const flights = flightsBetween(before, after).slice(-MOST_FLIGHTS);
  const isDropped = ({ face }) => dropped?.face === face && performance.now() < dropped.until;
  const starts = flights.map(
    ({ from }) => from && (isDropped(from) ? dropped : poseOf(find(from))),
  );
  draw();
  flights.forEach(({ to }, at) => fly(starts[at], find(to), at * STAGGER_MS));
}

/** A copy of a card above the page, where nothing can clip it, lying over the card itself. */
export function flightOf(card) {
  const { x, y, width } = poseOf(card);
  const copy = card.cloneNode(true);
  copy.className = copy.className.replace(/\b(offered|dimmed|chosen|movable|wanted)\b/g, "");
  copy.removeAttribute("tabindex");
  copy.style.setProperty("--w", `${width}px`);
  Object.assign(copy.style, { height: `${card.offsetHeight}px`, borderRadius: getComputedStyle(card).borderRadius });
  Object.assign(copy.style, { left: `${x - width / 2}px`, top: `${y - card.offsetHeight / 2}px` });
  document.getElementById("flights").append(copy);
  return copy;
}

/** Take away a copy that has been dragged. */
export function letGo(copy) {
  dropped = { ...poseOf(copy), face: copy.dataset.face, until: performance.now() + 1000 };
  copy.remove();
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
      .map(oneByOne)
      .flatMap(({ key, count, cards }) =>
        Array.from({ length: count }, (_, at) => ({
          stack: key,
          owner: holder.seat,
          face: faceKey(cards[at]),
        })),
      ),
  );
}

/** A stack with each of its tokens as a card. */
function oneByOne(stack) {
  const cards = stack.heaps.flatMap((count, at) => Array(count).fill(stack.cards[at]));
  return stack.heaps.length ? { ...stack, count: cards.length, cards } : stack;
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
function find({ stack, face, owner }) {
  const holder = document.querySelector(`.felt [data-stack="${CSS.escape(stack)}"]`);
  const cards = [...(holder?.querySelectorAll(".card") ?? [])].reverse();
  const card = cards.find((each) => each.dataset.face === face) ?? cards[0];
  return card ?? document.querySelector(`.felt [data-seat="${owner}"] .token`);
}

/** The centre of an element, its width and how far it is turned. */
function poseOf(node) {
  if (!node) return null;
  const { x, y, width, height } = node.getBoundingClientRect();
  const turn = node.closest(".spot")?.style.getPropertyValue("--turn") || "0deg";
  return { x: x + width / 2, y: y + height / 2, width: node.offsetWidth, turn };
}

function fly(start, card, delay) {
  if (!card?.matches(".card")) return;
  const timing = { ...FLIGHT, delay };
  if (!start) return card.animate({ opacity: [0, 1], scale: [0.7, 1] }, timing);
  const [end, copy] = [poseOf(card), flightOf(card)];
  const at = ({ x, y, width, turn }) =>
    `translate(${x - end.x}px, ${y - end.y}px) rotate(${turn}) scale(${width / end.width})`;
  copy.animate({ transform: [at(start), at(end)] }, timing).onfinish = () => copy.remove();
  if (card.dataset.face) card.animate({ opacity: [0, 0] }, timing);
}
