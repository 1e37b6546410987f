// Where each card of a stack lies within the box that the stack was given: `{ x, y, turn }`.

import { sum } from "./measures.js";
import { rowsOf } from "./sizes.js";

/** The pixels of a card in a column that make it easy to tap. */
const FINGER = 30;

/** The centre of each seat's card in a trick, from the viewer leftwards, in widths and heights. */
export function trickPlaces(seats) {
  if (seats === 4)
    return [
      [0, 0.53],
      [-1.08, 0],
      [0, -0.53],
      [1.08, 0],
    ];
  const beside = Math.floor((seats - 1) / 4);
  const far = seats - 1 - 2 * beside;
  const run = (length, first, step, y) =>
    Array.from({ length }, (_, at) => [(first + at * step) * 1.08, y]);
  return [
    ...run(beside + 1, 0, -1, 0.53),
    ...run(far, -(far - 1) / 2, 1, -0.53),
    ...run(beside, beside, -1, 0.53),
  ];
}

/** `turns` says how many seats to the viewer's left each card was laid. */
export function inTrick(turns, seats, { width, height }, w, tall) {
  const places = trickPlaces(seats);
  return turns.map((each) => ({
    x: (width - w) / 2 + places[each][0] * w,
    y: (height - w * tall) / 2 + places[each][1] * w * tall,
  }));
}

/** Side by side, in as few rows as will do. A hand that overlaps is held in an arc. */
export function inRows(count, { width, height }, size, tall) {
  const { w, tight = 0.05, loose = 0.32, drop = 0, sway = 0, lift = 0 } = size;
  const span = width - w * (1 + sway);
  const { rows, across } = rowsOf(count, drop ? span / w / tight + 1 : count);
  const step = Math.min(loose * w, span / Math.max(1, across - 1));
  const spare = height - w * (tall + (rows - 1) * drop + lift);
  return Array.from({ length: count }, (_, at) => {
    const row = Math.floor(at / across);
    const length = Math.min(across, count - row * across);
    const off = (at % across) - (length - 1) / 2;
    const bend = sway && step < w ? off / Math.max(3, (across - 1) / 2) : 0;
    const top = spare / 2 + w * (lift - sway * 0.75 + row * drop);
    return { x: (width - w) / 2 + off * step, y: top + bend ** 2 * w * 0.13, turn: bend * 8 };
  });
}

/** Down the table, each showing its head. A card that cannot be read or chosen shows less. */
export function inColumn(areWanted, { height }, w, tall) {
  const shares = areWanted.slice(0, -1).map((isWanted) => (isWanted ? 1 : 0.35));
  const step = Math.min(Math.max(w * 0.52, Math.min(w * 0.8, FINGER)), (height - w * tall) / (sum(shares) || 1));
  let y = 0;
  return areWanted.map((_, at) => ({ x: 0, y: (y += at ? shares[at - 1] * step : 0) }));
}

export function inGrid(count, { w, across, pad }, tall) {
  return Array.from({ length: count }, (_, at) => ({
    x: pad + (at % across) * w * 1.07,
    y: pad + Math.floor(at / across) * w * (tall + 0.07),
  }));
}

/** The same places, with every second card drawn up to lie across the one before. */
export function inPairs(places, w) {
  return places.map((_, at) => {
    const [under, over = under] = places.slice(at - (at % 2));
    const slack = Math.max(0, over.x - under.x - 0.38 * w) / 2;
    const [x, y] = [under.x + slack, under.y];
    return at % 2 ? { x: x + 0.38 * w, y: y + 0.08 * w, turn: 8 } : { x, y };
  });
}
