// Looking at a card without playing it: a long press, a right click, or Z. Each calls the
// card's `onenlarge`.

import { button, h, patch } from "../dom.js";

const LONG_PRESS = 420;
const SLOP = 8;
let press = null;
// Whether the finger that opened the view is still down, or has only just lifted.
let isHeld = false;

/** Open the large view. Any tap closes it, as do Escape and Z. */
export function showLarge(title, picture, lines) {
  if (document.querySelector("dialog.enlarged")) return;
  const dialog = document.createElement("dialog");
  dialog.className = "enlarged";
  dialog.setAttribute("aria-label", title);
  const words = h("div.words", {}, h("h2", {}, title), lines.map((line) => h("p", {}, line)));
  patch(dialog, [picture, h("div.beside.abreast", {}, words, button("Close", null, ".small"))]);
  dialog.onclick = () => dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

/** Close the large view, and say if it was open. */
export function closeLarge() {
  const open = document.querySelector("dialog.enlarged");
  open?.close();
  return Boolean(open);
}

/** What enlarges the card at a point, though a zone's button may lie over it. */
function showerAt(x, y) {
  const under = document.elementsFromPoint(x, y);
  return under.find((each) => each.matches(".card"))?.onenlarge;
}

function endPress() {
  clearTimeout(press?.timer);
  press = null;
}

const listen = (type, listener) => addEventListener(type, listener, true);

listen("pointerdown", ({ clientX: x, clientY: y, button: which }) => {
  endPress();
  isHeld = false;
  const show = which === 0 && showerAt(x, y);
  const open = () => {
    isHeld = true;
    show();
  };
  if (show) press = { x, y, timer: setTimeout(open, LONG_PRESS) };
});

listen("pointermove", ({ clientX, clientY }) => {
  if (press && Math.hypot(clientX - press.x, clientY - press.y) > SLOP) endPress();
});
listen("pointerup", endPress);
listen("pointercancel", endPress);

// Lifting the finger must neither play the card nor close the view.
listen("click", (event) => {
  if (!isHeld) return;
  isHeld = false;
  event.stopImmediatePropagation();
  event.preventDefault();
});

listen("contextmenu", (event) => {
  const show = showerAt(event.clientX, event.clientY);
  if (!show && !isHeld) return;
  event.preventDefault();
  isHeld ||= Boolean(press);
  show?.();
});

listen("keydown", (event) => {
  isHeld = false;
  const isTyping = event.target.closest?.("input, select, textarea");
  if (event.key?.toLowerCase() !== "z" || event.ctrlKey || event.metaKey || isTyping) return;
  if (closeLarge()) return;
  const focused = document.activeElement;
  const inStack = focused.closest(".stack")?.querySelectorAll(".card") ?? [];
  const card = focused.closest(".card") ?? [...inStack].at(-1);
  (card ?? document.querySelector(".card:hover"))?.onenlarge?.();
});
