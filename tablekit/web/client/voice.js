// What the page says outside of its layout: a passing message, and news for a screen reader.

import { sentence } from "./dom.js";

const TOAST_MS = 4500;
const KEPT_LINES = 12;
const box = document.getElementById("toast");
let fading;

/** Show a message for a moment, such as why a move was refused. */
export function toast(text) {
  // A modal dialog would cover it, and hide it from screen readers.
  (document.querySelector("dialog[open]") ?? document.body).append(box);
  box.textContent = sentence(text);
  clearTimeout(fading);
  fading = setTimeout(hush, TOAST_MS);
}

/** Take the message away. */
export function hush() {
  box.textContent = "";
  if (box.parentNode !== document.body) document.body.append(box);
}

/** Have a screen reader say something. */
export function speak(text) {
  const region = document.getElementById("voice");
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region.children.length > KEPT_LINES) region.firstChild.remove();
}
