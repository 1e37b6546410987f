// Fitting the table to the screen. Several ways of seating the players are tried, each with the
// largest cards that fit, and the way that shows the most is kept. Nothing here touches the page.

import { clamp, sum } from "./measures.js";
import { gapOf, gridIn, rowsOf, sizeOf } from "./sizes.js";

/** The widths of card that are tried, in em, the largest first. */
const UNITS = Array.from({ length: 35 }, (_, step) => 7.4 * 0.96 ** step);
/** Cards shrink this far to keep the piles in the middle on one line. */
const SMALLEST_IN_LINE = 3.4;
const NARROWEST_SEAT = 5;
const WIDEST_SIGN = 7.5;
/** Another way must be so much better before the table is rearranged. */
const HABIT = 1.25;
/** And so much better again before the cards in one's hand change their size. */
const HAND_HABIT = 1.2;

/**
 * A box for each of the `others`, the `middle` and one's `own` seat, with the boxes of its pieces
 * in `parts`. `screen` has `width`, `height`, `em` and `tall`.
 */
export function layOut(pieces, screen, scene) {
  const { width, height, em } = screen;
  const largest =
    pieces.hand?.form === "grid" ? clamp(3, height / em / 11, 4) : Math.max(3, width / em / 4.1);
  // Habit comes from the scene before, as this one may have been drawn before its room was known.
  const { habit } = pieces;
  if (habit.scene !== scene) Object.assign(habit, { scene, before: habit.now });
  const laid = habit.before?.width === width ? habit.before : {};
  const ways = waysToSeat(pieces, screen);
  const planOf = (way, kept) => {
    let plan;
    const isLast = JSON.stringify(way) === laid.way;
    const holding = { ...way, kept: kept?.w, keptHeight: isLast && kept && !kept.whole ? kept.room : 0 };
    for (const unit of UNITS.filter((each) => each <= largest)) {
      plan = measured(pieces, holding, unit * em, screen);
      if (plan.spare >= 0 && (plan.isInLine || unit < SMALLEST_IN_LINE)) break;
    }
    const isKept = kept && (isLast || plan.held.w === kept.w);
    const habits = (isLast ? HABIT : 1) * (isKept ? HAND_HABIT : 1);
    return { ...plan, way, merit: plan.spare < 0 ? plan.spare : meritOf(plan, way, pieces, screen) * habits };
  };
  const kepts = laid.held && pieces.hand ? [null, laid.held] : [null];
  const plans = kepts.flatMap((kept) => ways.map((way) => planOf(way, kept)));
  const best = plans.reduce((one, other) => (other.merit > one.merit ? other : one));
  habit.now = { way: JSON.stringify(best.way), held: best.held, width };
  return positioned(best, screen);
}

/** Pieces in rows within a width, as a sheet shows them. */
export function layOutAlone(pieces, unit, screen) {
  const block = shelved(pieces, unit, screen.width, screen);
  return { height: block.height, parts: partsOf(block, screen.width, block.height, screen) };
}

/**
 * `sides` seats sit at each side. At `fold` 1 the others' piles and backs are put away, at 2 the
 * cards that they have laid out, and at 3 one's own piles. At 4, the last resort before it scrolls,
 * the middle loses its names. A hand may lie `apart` in so many rows, or leave one's own seat a
 * share of the width `beside` it.
 */
function waysToSeat({ others, middle, hand }, { width, height }) {
  const round = others.length < 2 ? 0 : Math.max(1, Math.floor((others.length + 1) / 4));
  const needsWidth = width < height && middle.some(({ form, isWide }) => form === "tiles" || isWide);
  const sides = new Set(needsWidth ? [0] : [round, others.length > 4 ? round + 1 : 0, 0]);
  const isFanned = hand && hand.form !== "grid";
  const besides = isFanned && hand.most < 4 ? [0, 0.3, 0.6] : isFanned && width > height ? [0, 0.3] : [0];
  const seatings = [...sides].map((side) => ({ sides: side, narrowest: NARROWEST_SEAT }));
  if (others.length > 2) seatings.push({ sides: 0, narrowest: 2 * NARROWEST_SEAT });
  const folds = others.some(({ pieces }) => pieces.some(isLaidOut)) ? [0, 1, 2, 3, 4] : [0, 2, 3, 4];
  const holds = besides.map((beside) => ({ beside }));
  const aparts = middle.some(({ zone }) => zone) ? [{ apart: 1 }, { apart: 2 }] : [{ apart: 2 }];
  if (hand?.isWordy && hand.form === "spread") holds.push(...aparts);
  return seatings.flatMap((seating) =>
    holds.flatMap((hold) => folds.map((fold) => ({ ...seating, ...hold, fold }))),
  );
}

const isLaidOut = ({ form, zone }) => ["spread", "tiles"].includes(form) && zone.is_open;

function meritOf(plan, way, { others, hand }, { em }) {
  const { unit, middle, held, top, left, right } = plan;
  const shown = partsIn(middle).filter(({ w }) => w);
  const boards = partsIn(middle).filter(({ kind }) => kind === "board");
  const sizes = [
    ...shown.map(({ w, piece }) => w / piece.scale),
    ...boards.map(({ height }) => height * 0.7),
  ];
  const central = Math.min(unit, ...sizes);
  const inHand = hand && hand.form !== "grid" ? held.w / hand.scale : central;
  const size = Math.min(central, 5.5 * em) ** 0.65 * Math.min(inHand, 5.5 * em) ** 0.35 + unit / 40;
  const round = shown.some(({ piece }) => piece.form === "trick") ? 1.45 : 1.18;
  const hidden = others.flatMap(({ pieces }) => pieces.filter((each) => !staysAt(way.fold, each)));
  const shut = hidden.every(({ isHeld }) => isHeld) ? 0.86 : 0.78;
  const loss = hidden.some(isLaidOut) ? 0.25 : hidden.some(({ zone }) => zone.is_open) ? 0.7 : shut;
  const folding = (way.fold ? loss : 1) * [1, 1, 1, 0.9, 0.1][way.fold];
  const reading = hand?.isWordy && held.tight < 1 ? 0.66 : way.apart === 1 ? 0.88 : 1;
  const seating = way.sides && others.length > 2 ? round : way.sides ? 0.95 : 1;
  const reach = Math.min(1, ...shown.map(({ w, piece }) => (piece.stacks > 1 ? w / (2.4 * em) : 1)));
  // Pictures to choose from come before the other players' cards.
  if (hand?.form === "grid") return [1, 1, 3, 2, 0.1][way.fold] / (1 + way.sides);
  const theirs = [...top.flat(), ...left, ...right]
    .flatMap(partsIn)
    .filter(({ piece }) => piece.zone?.is_open);
  const legibility = Math.min(1, ...theirs.map(({ w, piece }) => (w / (2.6 * em)) ** (isLaidOut(piece) ? 1 : 0.5)));
  return size * legibility * reach * reading * folding * seating * (way.beside ? 0.86 : 1);
}

/** Whether a piece of another player's is still on the table at a `fold`. */
const staysAt = (fold, piece) =>
  !piece.zone || piece.isTarget || piece.look.in_sight || fold < (isLaidOut(piece) ? 2 : 1);

function measured(
  { others, middle, own, hand },
  { sides, beside, apart, fold, narrowest, kept, keptHeight },
  unit,
  screen,
) {
  const { width, height, em } = screen;
  const gap = 0.45 * em;
  const seat = ({ panel, pieces }, room, isKept) => {
    const shown = pieces.filter((each) => staysAt(fold, each) || isKept(each));
    return { panel, isFolded: shown.length < pieces.length, ...shelved(shown, unit, room, screen) };
  };
  const seats = (some, room) => some.map((each) => seat(each, room, () => false));
  const side = sides ? clamp(5.3 * em, width * 0.2, 16 * em) : 0;
  const far = others.slice(sides, others.length - sides);
  const { rows, across } = rowsOf(far.length, (width + gap) / (narrowest * em + gap));
  const cell = (width + gap) / across - gap;
  const top = Array.from({ length: rows }, (_, row) =>
    seats(far.slice(row * across, (row + 1) * across), cell),
  );
  const left = seats(others.slice(0, sides).reverse(), side);
  const right = seats(others.slice(others.length - sides), side);
  const shared = middle.map((piece) => ({ ...piece, isNameless: fold === 4 }));
  const centre = shelved(shared, unit, width - (sides ? 2 * (side + gap) : 0), screen);
  const ownRoom = width * (beside || 1);
  const mine = seat(own, ownRoom, (each) => fold < 3 || each.form === "spread");
  const handRoom = beside ? width - ownRoom - gap : width;
  const held = hand && { piece: hand, ...sizeOf({ ...hand, apart, kept }, unit, handRoom, screen) };
  // A hand whose cards have had to shrink keeps its room, so that nothing else moves.
  if (held) held.room = Math.max(held.height, keptHeight);
  const heights = [mine.height + gap, held ? held.room + gap : 0];
  const foot = beside ? Math.max(...heights) : sum(heights);
  const head = sum(top.map((row) => tallest(row) + gap));
  const flank = Math.max(
    ...[left, right].map((each) => sum(each.map((s) => s.height + gap)) - gap),
  );
  const spare = height - head - foot - Math.max(centre.height, flank);
  const central = centre.rows.filter(({ band }) => band === "centre");
  const isSmall = ({ piece }) =>
    piece.type === "suit" || (piece.form === "heap" && piece.stacks === 1);
  const isInLine = central.filter(({ parts }) => parts.some(isSmall)).length < 2;
  return {
    unit,
    spare,
    isInLine,
    gap,
    side,
    cell,
    top,
    left,
    right,
    middle: centre,
    mine,
    held,
    head,
    foot,
    flank,
  };
}

const partsIn = ({ rows }) => rows.flatMap(({ parts }) => parts);
const tallest = (blocks) => Math.max(0, ...blocks.map((each) => each.height));

/** A face-down pile stays on one line with the row of piles that is declared after it. */
const isDeckOf = (piece, next) =>
  piece.form === "heap" && !piece.zone.is_open && next?.form === "heap" && next.stacks > piece.stacks;

/** Pieces side by side, with a new row when one is full or the band changes. */
function shelved(pieces, wanted, room, screen) {
  // Columns set the size for the piles above them, so that the two line up.
  const columns = pieces.filter(({ form }) => form === "column");
  const unit = Math.min(wanted, ...columns.map((each) => sizeOf(each, wanted, room, screen).w));
  const isShared = pieces.some(({ band }) => band);
  const gap = columns.length
    ? unit * gapOf(columns[0])
    : Math.max(0.35 * screen.em, unit * (isShared ? 0.2 : 0.1));
  let rows = [];
  for (const [at, piece] of pieces.entries()) {
    const part = { piece, ...sizeOf(piece, unit, room, screen) };
    if (!part.height) continue;
    const next = pieces[at + 1];
    const pair = isDeckOf(piece, next) ? part.width + gap + sizeOf(next, unit, room, screen).width : Infinity;
    const hasRoom = ({ band, width }) =>
      (band === piece.band || piece.isAside) && width + gap + (pair <= room ? pair : part.width) <= room + 0.01;
    // A seat's pieces have no order to keep, so they fill any gap.
    const row = rows.slice(pieces[0].panel ? 0 : -1).find(hasRoom);
    if (row) {
      row.parts.push(part);
      row.width += gap + part.width;
    } else {
      // What has no room beside a trick goes below it, with the counters.
      rows.push({ band: piece.isAside ? "foot" : piece.band, parts: [part], width: part.width });
    }
  }
  if (isShared && !columns.length && unit < SMALLEST_IN_LINE * screen.em) {
    rows = rows.filter((row) => !tuck(row, rows, unit, room, gap, screen));
  }
  rows.forEach((row) => widen(row, room, screen));
  const between = (isShared ? 0.45 : 0.25) * screen.em;
  const height = Math.max(0, sum(rows.map((row) => tallest(row.parts) + between)) - between);
  return { rows, gap, between, room, height };
}

/** Where cards are small, a headline or the counters give up their row, and stand beside some cards. */
function tuck({ parts: [{ piece }, other] }, rows, unit, room, gap, screen) {
  if (other || !["headline", "counters"].includes(piece.type)) return false;
  return rows.some((row) => {
    const left = Math.min(room - row.width - gap, WIDEST_SIGN * screen.em);
    const part = { piece, ...sizeOf(piece, unit, left, screen) };
    const hasCards = row.parts.some((each) => each.piece.zone);
    if (!hasCards || left < part.least || part.height > tallest(row.parts)) return false;
    row.parts = piece.type === "headline" ? [part, ...row.parts] : [...row.parts, part];
    row.width += gap + part.width;
    return true;
  });
}

/** Cards that have outgrown their room take what is spare beside it, and then shrink or overlap. */
function widen(row, room, { em }) {
  for (const part of row.parts.filter(({ lacks }) => lacks)) {
    const { w, inner, lacks, loose } = part;
    const more = Math.min(lacks, room - row.width);
    if (loose > 1) part.w = Math.max(Math.min(w, 3 * em), (w * (inner.width + more)) / (inner.width + lacks));
    part.inner = { ...inner, width: inner.width + more };
    part.width += more;
    row.width += more;
  }
}

/** The boxes of a block's pieces, centred in a box. Columns take whatever height is over. */
function partsOf({ rows, gap, between, height: needed }, width, height, { em }) {
  const spare = Math.max(0, height - needed);
  const stretching = rows.find(({ parts }) => parts.some((part) => part.stretches));
  const air = stretching ? 0 : Math.min(spare / (rows.length + 1), em);
  let y = stretching ? 0 : (spare - air * (rows.length - 1)) / 2;
  return rows.flatMap((row) => {
    const extra = row === stretching ? spare : 0;
    const [top, high] = [y, tallest(row.parts) + extra];
    let x = (width - row.width) / 2;
    y += high + between + air;
    return row.parts.map((part) => {
      const grown = part.stretches && { height: high, inner: { ...part.inner, height: high } };
      const box = { ...part, x, y: top + (grown ? 0 : (high - part.height) / 2), ...grown };
      x += part.width + gap;
      return box;
    });
  });
}

function positioned(plan, screen) {
  const { gap, side, cell, head, mine, way } = plan;
  const { width, em } = screen;
  // A grid of pictures takes whatever height is over.
  const filling = ({ piece, width, height }) => gridIn(piece, width, height + Math.max(plan.spare, -height / 3), screen);
  const held = plan.held?.whole ? { ...plan.held, ...filling(plan.held) } : plan.held;
  const foot = plan.foot + (held ? held.height - plan.held.height : 0);
  const high = Math.max(
    screen.height - head - foot,
    plan.flank,
    Math.min(plan.middle.height, 6 * em),
  );
  const boxed = (block, x, y, height = block.height) => ({
    ...block,
    ...{ x, y, width: block.room, height },
    parts: partsOf(block, block.room, height, screen),
  });
  const flank = (blocks, x) => {
    const air = (high - sum(blocks.map((each) => each.height))) / (blocks.length + 1);
    const above = (at) => sum(blocks.slice(0, at).map((each) => each.height + air));
    return blocks.map((block, at) => boxed(block, x, head + air + above(at)));
  };
  const top = plan.top.flatMap((row, number) => {
    const y = sum(plan.top.slice(0, number).map((each) => tallest(each) + gap));
    const x = (width - row.length * (cell + gap) + gap) / 2;
    return row.map((block, at) => boxed(block, x + at * (cell + gap), y));
  });
  const others = [...flank(plan.left, 0).reverse(), ...top, ...flank(plan.right, width - side)];
  const middle = boxed(plan.middle, (width - plan.middle.room) / 2, head, high);
  middle.scrolls = plan.middle.height > high + 1;
  const own = {
    ...boxed(mine, 0, head + high + gap, way.beside ? foot - gap : mine.height),
    width,
  };
  if (held) {
    const centred = (width - held.width) / 2;
    const x = way.beside ? Math.max(centred, mine.room + gap) : centred;
    own.parts.push({ ...held, x, y: foot - gap - held.height });
  }
  return { others, middle, own: { ...own, height: foot - gap } };
}
