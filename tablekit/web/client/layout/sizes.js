// How much room a piece takes. `unit` is the width of a card in the middle of the table, and `room`
// is the most width that the piece may have. In what is given back, `w` is the width of its cards.

import { clamp, linesOf, sum, textWidth } from "./measures.js";
import { trickPlaces } from "./spreads.js";
import { sizeOfTokens } from "../table/tokens.js";
import { extentOf } from "../table/tiles.js";

/** Between slots, in card widths. */
const SLOT_GAP = 0.1;
/** How much shows of a card that peeps out of a pile, in card widths. */
export const PEEP = 0.34;
const MOST_SPACES = 72;
/** Columns beyond this many may stand in two rows, with room for a long run in each. */
const MOST_COLUMNS = 8;
const LONG_RUN = 13;
const LEAST_MELD = 4;
const SIZES = { area, plate, counters, headline, history, suit, track, tokens: sizeOfTokens };

/** Many columns stand close, as their cards can be no wider than the screen lets them. */
export const gapOf = ({ form, stacks }) =>
  form === "column" && stacks > MOST_COLUMNS ? 0.03 : SLOT_GAP;

/** `screen` has `em`, `tall`, `width` and `height`. */
export const sizeOf = (piece, unit, room, screen) => SIZES[piece.type](piece, unit, room, screen);

function area(piece, unit, room, screen) {
  const { em } = screen;
  const { zone, role, form, look } = piece;
  const least = { backs: 1.4, heap: piece.isTarget ? 2.2 : 1.4 }[form] ?? (piece.isWide ? 2.3 : 1.8);
  const inHand = clamp(3 * em, unit * 1.6, 3.8 * em);
  const wanted = piece.kept ?? Math.max(unit * piece.scale, role === "hand" ? inHand : least * em);
  const margin = look.backdrop ? look.margin : [0, 0, 0, 0];
  const isSingle = zone.stacks[0].slot === null;
  const shape = { spread: isSingle && spread, grid, trick, column, tiles }[form] || slots;
  const size = shape(piece, wanted, room, margin[1] + margin[3], screen);
  const isNamed =
    !look.backdrop &&
    !["trick", "column", "tiles"].includes(form) &&
    !piece.isHeld &&
    !piece.isNameless &&
    (piece.isNamed || role === "shared" || (role === "own" && unit > 2.2 * em) || size.w >= 2 * em);
  const [top, right, bottom, left] = margin.map((each) => each * size.w);
  const name = isNamed ? Math.min(room, textWidth(zone.label) * 0.68 * em) : 0;
  const width = Math.max(size.width + left + right, name);
  const height = size.height + top + bottom + (isNamed ? 1.05 * em : 0);
  const inner = { x: (width - size.width + left - right) / 2, y: top };
  return {
    ...size,
    inner: { ...inner, width: size.width, height: size.height },
    width,
    height,
    isNamed,
  };
}

/** Cards shrink to keep to one row, unless that would leave them too small. */
function inOneRow(wanted, fitting, em) {
  return fitting >= Math.min(wanted * 0.62, 3.3 * em) ? Math.min(wanted, fitting) : wanted;
}

/** So many things in rows of at most so many, as evenly as can be. */
export function rowsOf(count, most) {
  const rows = Math.ceil(count / Math.max(1, Math.floor(most + 0.001)));
  return { rows, across: Math.ceil(count / rows) || 1 };
}

function slots({ role, form, stacks, most, look, peeks = 1 }, wanted, room, margin, screen) {
  const { em, tall } = screen;
  const fanned = 1 + (clamp(LEAST_MELD, most, 7) - 1) * 0.32;
  const wide = { backs: 1.6, spread: fanned }[form] ?? 1 + (peeks - 1) * PEEP;
  const fitting = (across) => room / (across * (wide + SLOT_GAP) - SLOT_GAP + margin);
  const isOneRow = look.backdrop || (form === "heap" && stacks <= 6);
  const isMarket = role === "shared" && form === "heap" && stacks > 9;
  const fixed = isOneRow ? stacks : isMarket ? marketWidth(stacks, screen) : null;
  const free = stacks > 9 || form === "spread" ? wanted : inOneRow(wanted, fitting(stacks), em);
  const w = Math.min(fixed ? fitting(fixed) : free, wanted, room / wide);
  const inRow = fixed ?? (room / w - margin + SLOT_GAP) / (wide + SLOT_GAP);
  return cells(rowsOf(stacks, inRow), w, wide, tall);
}

/** How many of a market's piles are in a row. It depends on nothing that play can change. */
function marketWidth(stacks, { width, em }) {
  const wanted = Math.ceil(Math.sqrt(stacks * (width > 36 * em ? 5 : 2)));
  return rowsOf(stacks, Math.min(wanted, width / (2.4 * em))).across;
}

function column(piece, wanted, room, margin, { tall, height }) {
  const { stacks, most } = piece;
  const gap = gapOf(piece);
  const fitting = (across) => Math.min(wanted, room / (across * (1 + gap) - gap + margin));
  const high = (least) => tall + (Math.max(most, least) - 1) * 0.27;
  const half = Math.ceil(stacks / 2);
  const doubled = Math.min(fitting(half), (height * 0.4) / high(LONG_RUN));
  const size =
    stacks > MOST_COLUMNS && doubled > 1.2 * fitting(stacks)
      ? cells({ rows: 2, across: half }, doubled, 1, high(LONG_RUN), gap)
      : cells({ rows: 1, across: stacks }, fitting(stacks), 1, high(6), gap);
  return { ...size, stretches: true };
}

/** A grid zooms to suit its room, so it asks for less than it needs, and takes what is over. */
function tiles({ zone, role }, wanted, room, margin, { tall }) {
  const { across, down } = extentOf(zone);
  const isShared = role === "shared";
  const width = Math.min(room - margin * wanted, isShared ? Infinity : across * wanted);
  const rows = clamp(across < zone.columns ? 4 : Math.min(down, 4), down * 0.7, 6);
  return { w: wanted, width, height: wanted * tall * rows, stretches: isShared };
}

/** Rows of cells that are `wide` and `high` card widths. */
function cells({ rows, across }, w, wide, high, gap = SLOT_GAP) {
  const span = (count, each) => w * (count * (each + gap) - gap);
  return { w, rows, across, width: span(across, wide), height: span(rows, high) };
}

function spread(
  { zone, role, look, most, planned = most, isWordy, isMarked, isTarget, isWide, apart },
  wanted,
  room,
  margin,
  { em, tall },
) {
  const isRow = zone.layout === "row";
  const count = Math.max(planned, role === "own" ? 3 : 1);
  const isApart =
    apart ||
    (isMarked && (zone.is_open || role !== "other")) ||
    (isRow && count <= 7 && role !== "other") ||
    (isWordy && role === "hand" && count <= 5);
  const crowded = isWordy
    ? tall > 1 && (role === "hand" || !(isRow || isTarget))
      ? 0.58
      : 1.05
    : isTarget && role !== "hand"
      ? 0.45
      : 0.31;
  const tight = look.pairs ? 0.76 : isApart ? 1.05 : crowded;
  const isHand = role === "hand" || isWide;
  const loose = Math.max(tight, !isHand ? (isRow && !look.pairs ? 1.08 : 0.42) : count > 4 ? 0.72 : 1.06);
  const sway = role === "hand" && tight < 1 ? 0.24 : 0;
  const edges = margin + sway;
  const fitting = (across) => room / (1 + (across - 1) * tight + edges);
  const w = apart
    ? Math.min(wanted, Math.max(fitting(Math.ceil(count / apart)), (apart > 1 ? 3.8 : 3) * em))
    : Math.min(inOneRow(wanted, fitting(count), em), room);
  const { rows, across } = rowsOf(count, (room / w - 1 - edges) / tight + 1);
  const drop = tight < 0.5 ? tall * 0.5 : tall + 0.06;
  const lift = role === "hand" ? 0.2 + sway * 0.75 : 0;
  const width = Math.min(room - margin * w, w * (1 + (across - 1) * loose + sway));
  return {
    w,
    width,
    height: w * (tall + (rows - 1) * drop + lift),
    lacks: Math.max(0, most - count) * loose * w,
    tight: tight * Math.min(1, (count - 1) / (most - 1) || 1),
    loose,
    drop,
    sway,
    lift,
  };
}

/** Dozens of pictures: as large as will all fit in a height, or else large enough, to scroll. */
export function gridIn({ most }, room, height, { em, tall }) {
  const pad = 0.3 * em;
  const sized = (across) => {
    const w = (room - 2 * pad) / (across * 1.07 - 0.07);
    const whole = Math.ceil(most / across) * w * (tall + 0.07) + 2 * pad;
    return { w, across, pad, whole, width: room, height: Math.min(whole, height) };
  };
  for (let across = 3; sized(across).w >= 2.9 * em; across++) {
    if (sized(across).whole <= height && sized(across).w < 8 * em) return sized(across);
  }
  return sized(Math.max(3, Math.floor(room / 4 / em)));
}

const grid = (piece, _, room, __, screen) => gridIn(piece, room, screen.height * 0.42, screen);

function trick({ seats }, wanted, room, margin, { tall }) {
  const wide = 1 + 2 * Math.max(...trickPlaces(seats).map(([x]) => x));
  const w = Math.min(wanted, room / (wide + margin));
  return { w, width: w * wide, height: w * tall * 2.06 };
}

function plate({ panel }, _, room, { em }) {
  const wanted = clamp(6, textWidth(panel.name) * 0.85 + 3.1, 11) * em;
  const isNarrow = room < 6.6 * em;
  return { isNarrow, width: Math.min(wanted, room), height: (isNarrow ? 3 : 2.4) * em };
}

function counters({ texts }, _, room, { em }) {
  const gap = 0.2 * em;
  const parts = texts.map((text) => (textWidth(text) * 0.72 + 0.75) * em);
  const lines = linesOf(parts, room, gap) + sum(parts.map((part) => Math.floor(part / room)));
  const width = Math.min(room, sum(parts) + gap * (parts.length - 1));
  const height = Math.max(0, lines * (1.2 * em + gap) - gap);
  return { width: Math.max(0, width), height, least: Math.max(...parts) };
}

function headline({ reading }, unit, room, { em }) {
  const wanted = clamp(1.3 * em, unit * 0.46, 3.2 * em);
  const font = clamp(1.05 * em, room / (textWidth(reading.value) + 0.2), wanted);
  const parts = reading.value.split(" ").map((word) => textWidth(word) * font);
  const lines = Math.max(linesOf(parts, room, textWidth(" ") * font), Math.ceil(sum(parts) / room));
  const brief = Math.max(font * 2.4, textWidth(reading.label) * em, sum(parts) + em);
  return {
    font,
    least: Math.max(font * 2.4, textWidth(reading.label) * em, ...parts),
    width: reading.kind === "number" ? Math.min(brief, room) : room,
    height: Math.max(wanted, lines * font) * 1.15 + 1.15 * em,
  };
}

/** The names and the latest few rows. */
function history({ history: { names } }, unit, room, { em }) {
  const rows = clamp(3, Math.round(unit / em), 6);
  return { width: Math.min(room, names.length * 5.5 * em), height: (rows + 1) * 1.25 * em };
}

function suit(_, unit, room, { em }) {
  const font = Math.min(unit * 0.72, room);
  return { font, width: Math.min(room, Math.max(font, 4.4 * em)), height: font + 1.9 * em };
}

function track({ track: { spaces, markers }, look }, unit, room, { em }) {
  if (look?.backdrop && look.points?.length > spaces.length) {
    const width = Math.min(
      room,
      Math.max(unit * 3.2 - 6 * em, Math.min(6 * em, unit * 1.7)) * look.aspect,
    );
    return { kind: "board", width, height: width / look.aspect };
  }
  if (spaces.length > MOST_SPACES) {
    return { kind: "lanes", width: Math.min(room, 30 * em), height: markers.length * 1.15 * em };
  }
  const wanted = clamp(1.25 * em, unit * 0.46, 3.4 * em);
  const { rows, across } = rowsOf(spaces.length + 1, room / wanted);
  const step = Math.min(room / across, wanted * 1.15);
  return { kind: "spaces", across, step, width: across * step, height: rows * step };
}
