// A grid. It keeps its shape: where there is no room for it all, it is panned and zoomed.

import { h } from "../dom.js";
import { placed, px } from "../layout/measures.js";

/** The widths of card, in em, below which one is hard to tap and above which none is wanted. */
const [SMALLEST, LARGEST] = [2.1, 7];
const SLACK_PX = 8;

/** Each stack's column and row, and the span of them all. @param {any} zone */
export function extentOf({ stacks, columns }) {
  /** @type {number[]} */
  const slots = stacks.map((/** @type {any} */ { slot }) => slot - 1);
  const [xs, ys] = [slots.map((at) => at % columns), slots.map((at) => Math.floor(at / columns))];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const [across, down] = [Math.max(...xs) - left + 1, Math.max(...ys) - top + 1];
  return { xs, ys, left, top, across, down };
}

/** @param {any} box @param {any} view @param {Function} stack draws one of them */
export function tiles(box, view, stack) {
  const { zone, role, isTarget } = box.piece;
  const { xs, ys, left, top, across, down } = extentOf(zone);
  const { width, height } = box.inner;
  const fitting = Math.min(width / across, height / down / view.tall) - 0.5;
  const least = isTarget || ["shared", "own"].includes(role) ? SMALLEST * view.em : 0;
  const heap = { ...box, w: 0, piece: { ...box.piece, form: "heap", peeks: 1 } };
  const { laid } = view.choices.turning ?? view.choices.choices.taps.find((/** @type {any} */ tap) => tap.laid) ?? {};
  const cells = zone.stacks.map((/** @type {any} */ each, /** @type {number} */ at) => {
    const held = each.key === laid?.key && { count: 1, cards: laid.cards, marks: laid.marks };
    const drawn = stack({ ...each, ...held }, { x: 0, y: 0, width: 0, height: 0 }, heap, view);
    drawn.props.style = { "grid-area": `${ys[at] - top + 1} / ${xs[at] - left + 1}` };
    return drawn;
  });
  const [usual, most] = [px(Math.min(Math.max(fitting, least), LARGEST * view.em)), `${LARGEST}rem`];
  const zoom = `clamp(min(${px(fitting)}, ${usual}), var(--zoom, ${usual}), ${most})`;
  const style = { ...placed(box.inner), "--w": zoom };
  const props = { style, "data-corner": `${left} ${top}`, mounted: follow };
  return h("div.tiles", props, h("div.mat", {}, cells));
}

/** @param {HTMLElement} pane */
function follow(pane) {
  followHands(pane);
  followPlay(pane);
  pane.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, (pane.scrollHeight - pane.clientHeight) / 2);
  show(Array.from(pane.querySelectorAll(".card:not(.back)")), pane);
}

/** @param {HTMLElement} pane */
const cellIn = (pane) => /** @type {Element} */ (pane.querySelector(".stack")).getBoundingClientRect();

/** One finger scrolls it as it would any page. Two zoom it, as does a wheel, and a mouse drags it.
 * @param {HTMLElement} pane */
function followHands(pane) {
  /** What is at a point stays there. @param {number} by @param {number} x @param {number} y */
  const zoom = (by, x, y) => {
    const was = cellIn(pane);
    pane.style.setProperty("--zoom", `${was.width * by}px`);
    const now = cellIn(pane);
    const grown = now.width / was.width;
    pane.scrollBy(now.x + (x - was.x) * grown - x, now.y + (y - was.y) * grown - y);
  };
  let [apart, dragged] = [0, 0];
  const pinch = (/** @type {TouchEvent} */ event) => {
    const [one, other] = Array.from(event.touches);
    if (!other) return;
    if (event.cancelable) event.preventDefault();
    const before = apart;
    apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
    if (event.type === "touchmove" && before) zoom(apart / before, x, y);
  };
  pane.addEventListener("touchstart", pinch, { passive: false });
  pane.addEventListener("touchmove", pinch, { passive: false });
  pane.onwheel = (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.ctrlKey ? 100 : 500)), event.clientX, event.clientY);
  };
  pane.onpointermove = ({ pointerType, pointerId, buttons, movementX: x, movementY: y }) => {
    const isPanning = pointerType === "mouse" && buttons && !document.querySelector("[data-dragged]");
    dragged = isPanning ? dragged + Math.hypot(x, y) : 0;
    if (dragged < SLACK_PX) return;
    pane.setPointerCapture(pointerId); // So the click that follows reaches no slot.
    pane.scrollBy(-x, -y);
  };
}

/** It holds still as it grows, and moves only to show a new card or somewhere to put one.
 * @param {HTMLElement} pane */
function followPlay(pane) {
  const cornerOf = () => (pane.dataset.corner ?? "").split(" ").map(Number);
  let corner = cornerOf();
  const observer = new MutationObserver((changes) => {
    const [[left, top], { width, height }] = [corner, cellIn(pane)];
    corner = cornerOf();
    pane.scrollBy((left - corner[0]) * width, (top - corner[1]) * height);
    const added = changes.flatMap(({ addedNodes }) => Array.from(addedNodes));
    const newest = added.filter((each) => each instanceof HTMLImageElement).slice(-1);
    if (newest.length) pane.querySelector("[data-newest]")?.removeAttribute("data-newest");
    newest[0]?.closest(".card")?.setAttribute("data-newest", "");
    show(newest.length ? newest : Array.from(pane.querySelectorAll(".wanted, .chosen")), pane);
  });
  const attributeFilter = ["data-corner", "class"];
  observer.observe(pane, { subtree: true, childList: true, attributeFilter });
}

/** Bring the nearest of some things into sight. @param {Element[]} things @param {Element} pane */
function show(things, pane) {
  const ways = things.map((each) => wayTo(each, pane));
  const [nearest] = ways.sort((one, other) => Math.hypot(...one) - Math.hypot(...other));
  if (nearest) pane.scrollBy(...nearest);
}

/** How far to scroll to have something in sight, and then a little of what lies past it.
 * @param {Element} thing @param {Element} pane @returns {[number, number]} */
function wayTo(thing, pane) {
  const [it, frame] = [thing.getBoundingClientRect(), pane.getBoundingClientRect()];
  const along = (/** @type {number} */ start, /** @type {number} */ end) =>
    start < -1 ? start - it.width : end > 1 ? end + it.width : 0;
  const [x, y] = [it.left - frame.left, it.top - frame.top];
  return [along(x, it.right - frame.right), along(y, it.bottom - frame.bottom)];
}
