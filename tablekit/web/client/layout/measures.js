// How large things are on this screen, known before they are drawn.

import { tallOf } from "../table/cards.js";

const pen = document.createElement("canvas").getContext("2d");
const widths = new Map();

export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** The root's font size in pixels, and a card's height over its width. */
export function units() {
  return { em: parseFloat(getComputedStyle(document.documentElement).fontSize), tall: tallOf() };
}

/** The width of some bold text, in multiples of its font size. */
export function textWidth(text) {
  if (!widths.has(text)) {
    pen.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
    widths.set(text, pen.measureText(text).width / 100);
  }
  return widths.get(text);
}

/** How many lines some widths take, set side by side within a greater one. */
export function linesOf(parts, room, gap) {
  let [lines, used] = [0, Infinity];
  for (const part of parts) {
    const isNew = used + gap + part > room + 0.01;
    [lines, used] = isNew ? [lines + 1, part] : [lines, used + gap + part];
  }
  return lines;
}

/** The style that puts an element in a box. */
export function placed({ x, y, width, height }) {
  return { left: px(x), top: px(y), width: px(width), height: px(height) };
}

export const px = (length) => `${Math.round(length * 10) / 10}px`;
