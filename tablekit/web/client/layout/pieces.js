// A scene as pieces to lay out: name plates, areas, counters and tracks. Each keeps the room for
// the most that it has held in this match, so that the table does not shift as cards come and go.

import { faceKey, isIndexed, tallOf, zoneLook } from "../table/cards.js";
import { isTokens } from "../table/tokens.js";

const MOST_FANNED = 21;
const MOST_PEEPING = 4;
const LEAST_DUMMY = 7;
const [LEAST_ROW, MELDS_AHEAD] = [3, 4];
const EDGES = ["top", "left", "centre", "right", "bottom", "foot"];

const memoryOf = (of) => ({ of, peaks: new Map(), signs: new Map(), kinds: new Map(), habit: {} });
let lasting = memoryOf(null);
let memory = lasting;

/**
 * `match` names the match and its viewer, and `targets` are the stacks that hold a choice. A scene
 * that `isPassing`, such as the hands laid down at the end of a deal, leaves no room behind it.
 * Each seat has room from the start for the `awaited` counters.
 */
export function piecesOf(scene, match, targets, isPassing, awaited) {
  if (lasting.of !== match) lasting = memoryOf(match);
  const { peaks, habit } = lasting;
  memory = isPassing ? { ...lasting, peaks: new Map(peaks), habit: { ...habit } } : lasting;
  const panels = [scene.own, ...scene.others].filter(Boolean);
  const badges = scene.readings.filter(
    ({ kind, value }) => kind === "seat" && panels.some(({ name }) => name === value),
  );
  const pieceOf = (zone, role, open = targets) => area(zone, role, open, panels.length);
  const held = scene.own && handOf(scene.own);
  const hand = held && { ...pieceOf(held, "hand"), isHeld: true };
  const offered = heldOut(scene, targets);
  const holdersOf = (zone) => panels.filter(({ areas }) => areas.some((a) => isSame(a, zone)));
  // What the other teams have laid out lies in the middle, where there is room to read it.
  const isLaidOut = (zone) => zone.is_open && zone.layout !== "pile" && !isTokens(zone);
  const isCentral = (zone) =>
    isLaidOut(zone) && holdersOf(zone).length > 1 && holdersOf(zone)[0] !== panels[0];
  const firstHeldBy = (panel) => panel.areas.filter((zone) => holdersOf(zone)[0] === panel);
  const seat = (panel) => {
    const role = panel === scene.own ? "own" : panels.length <= 2 ? "rival" : "other";
    const zones = firstHeldBy(panel).filter(
      (zone) => zone !== held && !isCentral(zone) && !(zone === offered?.zone && offered.isSeen),
    );
    const isKept = (piece) => isWorthRoom(piece, panel, scene, hand);
    const plate = {
      type: "plate",
      panel,
      badges: badges.filter(({ value }) => value === panel.name),
    };
    const score = { key: "score", label: scene.score_name || "score", value: panel.score, kind: "number" };
    // Whoever plays alone needs no name.
    const head =
      scene.others.length || !scene.own
        ? [plate, counters(`seat ${panel.seat}`, panel.readings, panel.out ? [] : awaited)]
        : [counters("alone", [...(panel.score ? [score] : []), ...panel.readings])];
    const areas = zones
      .map((zone) => ({
        ...pieceOf(zone, role, zone === offered?.zone ? new Set() : targets),
        isHeld: zone === handOf(panel) && !isLaidOut(zone),
        isGone: zone === offered?.zone,
      }))
      .filter(isKept);
    const isSpread = ({ form }) => form === "spread";
    return { panel, pieces: [...head, ...areas.sort((a, b) => isSpread(a) - isSpread(b))] };
  };
  const teams = panels.flatMap((panel) =>
    firstHeldBy(panel)
      .filter(isCentral)
      .map((zone) => ({ ...zone, label: `${panel.name} & ${panel.partners}: ${zone.label}` }))
      .map((zone) => ({ ...pieceOf(zone, "rival"), isNamed: true, look: { at: "top" } }))
      .filter(({ most }) => most > 0),
  );
  // Where play is in front of the players, the shared piles give way to it.
  const isMinor = ({ look, form }) =>
    !look.large &&
    !["trick", "tiles"].includes(form) &&
    (scene.others[0]?.areas.some(isLaidOut) || scene.areas.some(({ columns }) => columns));
  // Until an auction is over, its table has the room of the trick.
  const zones = scene.areas
    .filter(({ by_turn, stacks }) => !(by_turn && scene.histories.length) || stacks[0].count)
    .map((zone) => pieceOf(byKind(zone), "shared"))
    .map((piece) => (isMinor(piece) ? { ...piece, scale: piece.scale * 0.72 } : piece));
  if (offered) {
    const piece = pieceOf({ ...offered.zone, label: offered.label }, "shared", new Set());
    const isWide = !offered.zone.is_open && piece.most > LEAST_DUMMY && offered.isSeen;
    zones.push({ ...piece, form: "spread", isTarget: true, scale: 1, look: { at: "bottom" }, isWide });
    // Backs to draw from come again and again, so their room is kept.
    if (!offered.isSeen) memory.drawnFrom = { ...zones.at(-1), isGone: true };
  } else if (memory.drawnFrom) zones.push(memory.drawnFrom);
  const shared = scene.readings.filter((each) => !badges.includes(each));
  return {
    // Whoever only watches looks over the first player's shoulder.
    own: seat(panels[0]),
    others: panels.slice(1).map(seat),
    middle: middle([...teams, ...zones], scene, shared),
    hand: hand && inSight(hand, targets),
    habit: memory.habit,
  };
}

const isSame = (one, other) => one.stacks[0].key === other.stacks[0].key;

/** Among several others, the one row or fan to choose from, or a dummy. It goes to the middle. */
function heldOut({ others }, targets) {
  const all = others.flatMap(({ name, areas }) =>
    areas.filter((zone) => !isTokens(zone)).map((zone) => ({ zone, label: `${name}'s ${zone.label}`, ...zone.stacks[0] })),
  );
  const wanted = all.filter(({ zone }) => zone.stacks.some(({ key }) => targets.has(key)));
  const isDummy = ({ zone, key, count, cards }) =>
    !zone.is_open && cards[0] && cards.every(Boolean) && peak(key, count) > LEAST_DUMMY;
  const [found, second] = wanted.length ? wanted : all.filter(isDummy);
  const isSpread = found && found.zone.layout !== "pile" && found.slot === null;
  return others.length > 1 && isSpread && !second ? { ...found, isSeen: found.cards.some(Boolean) } : null;
}

/** A shared fan with many copies of cards to read, such as a supply, as a pile of each kind. */
function byKind(zone) {
  const [{ key, slot, cards, marks }] = zone.stacks;
  if (zone.layout !== "fan" || slot !== null || !zone.is_open || marks?.some(Boolean)) return zone;
  const kinds = [...new Set([...(memory.kinds.get(key) ?? []), ...cards.map(faceKey)])];
  const isSupply = cards.length > 8 && cards.length >= 2 * kinds.length && !cards.every(isIndexed);
  if (!isSupply && !memory.kinds.has(key)) return zone;
  memory.kinds.set(key, kinds);
  const pile = (kind) => cards.filter((face) => faceKey(face) === kind);
  const stacks = kinds.map(pile).map((some) => ({ key, slot, count: some.length, cards: some }));
  return { ...zone, layout: "pile", stacks };
}

/** The area that a seat holds in its hands, if it has one. */
export function handOf({ areas }) {
  const held = areas.filter(({ layout, stacks }) => ["fan", "row"].includes(layout) && stacks[0].slot === null);
  return held.find(({ name }) => name === "hand") ?? held.find(({ layout }) => layout === "fan");
}

/** What all can see has its room from the start. What others have set aside unseen is left out. */
function isWorthRoom({ role, form, zone, look, most, isTarget }, panel, scene, hand) {
  if (look.in_sight || !zone) return true;
  const [{ slot, count, cards }] = zone.stacks;
  if (form === "spread" && role === "own" && slot === null) {
    // Picks from a grid of pictures have their room from the start, so that no picture shifts.
    const isPublic = scene.others[0]?.areas.some((each) => each.name === zone.name && each.is_open);
    if (isPublic && look.room !== 0) return true;
    return isTarget || most > 0 || (zone.layout === "row" && hand?.form === "grid");
  }
  if (form === "spread") return isTarget || most > 0 || (slot !== null && look.room !== 0);
  if (form !== "backs" || cards.length) return true;
  return zone === handOf(panel)
    ? count <= 2 * MOST_FANNED
    : role !== "other" || (!scene.own && count > 0);
}

/** Square cards are pictures, of which a fan would cover too much. */
const mostFanned = () => (tallOf() > 1 ? MOST_FANNED : 7);

/** The positions that show in a pile which is otherwise shut: its top, and any that peep out. */
export function inSightOf({ layout, is_open }, { count, cards }) {
  const isShut = layout === "pile" && !is_open;
  const peeping = isShut ? cards.flatMap((face, at) => (face && at < count - 1 ? [at] : [])) : [];
  return [...peeping.slice(-MOST_PEEPING), count - 1];
}

function peak(name, value) {
  memory.peaks.set(name, Math.max(memory.peaks.get(name) ?? 0, value));
  return memory.peaks.get(name);
}

/** A hand of dozens of pictures gives up its room while none of them is to be chosen. */
function inSight(hand, targets) {
  const [{ key, count }] = hand.zone.stacks;
  return hand.form === "grid" && count > mostFanned() && !targets.has(key) && !hand.look.in_sight
    ? null
    : hand;
}

function area(zone, role, targets, seats) {
  const { stacks } = zone;
  const [{ key, slot }] = stacks;
  const ever = (what, isSo) => peak(`${key} ${what}`, +isSo) > 0;
  const look = zoneLook(zone.name) ?? {};
  if (isTokens(zone)) {
    // They are laid out as counters are: always in sight, and no measure of the cards' size.
    const isTarget = targets.has(key);
    return { type: "tokens", heaps: zone, role, look, most: peak(key, stacks[0].count || 1), isTarget };
  }
  const isToAddTo = slot !== null && zone.layout === "fan" && ["shared", "own"].includes(role);
  const isWordy = ever("wordy", !stacks.every(({ cards }) => cards.every(isIndexed)));
  if (role === "hand") peak("wordy hand", +isWordy);
  const piece = {
    type: "area",
    zone,
    role,
    look,
    seats,
    most: peak(key, Math.max(look.room ?? +(role !== "own" && zone.is_open), ...stacks.map(placesIn))),
    isTarget: ever("target", isToAddTo || stacks.some((each) => targets.has(each.key))),
    // Until a zone has had a card, it expects one like those in the hand.
    isWordy: ever("used", stacks.some(({ count }) => count)) ? isWordy : peak("wordy hand", 0) > 0,
    isMarked: ever(
      "marked",
      stacks.some(({ marks }) => marks?.some(needsRoom)),
    ),
    stacks: stacks.length,
    peeks: peak(`${key} peeks`, Math.max(...stacks.map((each) => inSightOf(zone, each).length))),
  };
  piece.form = formOf(piece);
  if (slot !== null && piece.form === "spread") {
    // Of slots for melds and the like, most are never used.
    const used = stacks.filter((each) => each.count || targets.has(each.key) || look.backdrop);
    piece.shown = used.length ? used : stacks.slice(0, 1);
    const step = look.backdrop || role === "other" ? 1 : MELDS_AHEAD;
    piece.stacks = peak(`${key} slots`, Math.ceil(piece.shown.length / step) * step);
  } else if (piece.form === "spread" && zone.is_open && role !== "hand" && !piece.isWordy && !piece.isMarked) {
    const least = role === "shared" && zone.layout === "row" ? (look.room ?? LEAST_ROW) : 0;
    piece.planned = planned(`${key} planned`, Math.max(piece.most, least));
  }
  return { ...piece, scale: scaleOf(piece) * (look.large ? 1.3 : 1) };
}

/** How many cards a row has room for. More lie closer, and it grows only when they would be too close. */
function planned(name, most) {
  const before = peak(name, 0);
  return most > 2 * before - 1 ? peak(name, most) : before;
}

const placesIn = ({ count, gaps = [] }) => count + gaps.length;

/** A game's own tag lies along a card's edge, which even a fan shows. */
const needsRoom = (marks) => marks && (marks.note || marks.angle || marks.counters.length + marks.hints.length);

function formOf({ zone, role, seats, most, isTarget, isWordy, isMarked }) {
  const [{ slot, cards, count }] = zone.stacks;
  if (zone.columns) return "tiles";
  if (zone.layout === "pile") return "heap";
  if (slot !== null) return zone.layout === "row" && role === "shared" ? "column" : "spread";
  if (zone.by_turn && role === "shared" && most <= seats) return "trick";
  if (role === "hand") return isWordy && most > mostFanned() ? "grid" : "spread";
  const isOurs = role === "own" || (role === "shared" && zone.layout === "row");
  const isShown = cards.length > 2 && count <= MOST_FANNED && !isWordy;
  return zone.is_open || isOurs || isTarget || isMarked || isShown ? "spread" : "backs";
}

/** The width of an area's cards, beside that of the cards in the middle of the table. */
function scaleOf({ zone, role, form, most, isTarget, isWordy }) {
  const isRow = zone.layout === "row" && form === "spread";
  if (role === "hand") return 1.2;
  if (role === "shared") return zone.layout === "fan" && most > 4 && !isTarget ? 0.62 : 1;
  if (role === "other") return isTarget ? 0.7 : zone.is_open ? 0.58 : 0.38;
  if (isTarget || (isRow && (zone.is_open || role === "own"))) return isWordy ? 0.9 : 0.8;
  return zone.is_open ? 0.6 : 0.46;
}

function counters(owner, readings, awaited = []) {
  // Numbers are given a digit more than they have, so that they can grow in place.
  const known = memory.signs.get(owner) ?? new Map(awaited.map((label) => [`awaited ${label}`, `${label} 00`]));
  for (const each of readings) {
    const text = each.kind === "flag" ? each.label : `${each.label} ${each.value}`;
    const padded = each.kind === "number" && each.value.length < 2 ? `${text}0` : text;
    known.delete(`awaited ${each.label}`);
    if (padded.length > (known.get(each.key)?.length ?? 0)) known.set(each.key, padded);
  }
  memory.signs.set(owner, known);
  return { type: "counters", readings, texts: [...known.values()] };
}

function middle(areas, { tracks, histories }, readings) {
  const lookOf = ({ key }) => zoneLook(key.split(":")[0]) ?? {};
  const isSign = (each) => ["words", "suit"].includes(each.kind) || lookOf(each).large;
  const signs = memory.signs.get("signs") ?? new Map();
  for (const [key, each] of signs) signs.set(key, { ...each, isGone: true });
  for (const reading of readings.filter(isSign)) {
    signs.set(reading.key, { type: reading.kind === "suit" ? "suit" : "headline", reading });
  }
  memory.signs.set("signs", signs);
  const hasTrick = areas.some(({ zone }) => zone?.by_turn);
  const sign = (piece) =>
    piece.type === "suit" ? { ...piece, edge: "right", isAside: hasTrick } : { ...piece, edge: "top" };
  const placed = (piece) => {
    const { form, role, look, isTarget } = piece;
    const isAside = hasTrick && form !== "trick" && role === "shared" && !isTarget;
    const edge = look.at || (piece.track || ["column", "tiles"].includes(form) ? "bottom" : "centre");
    return isAside ? { ...piece, scale: 0.66, isAside, edge: "right" } : { ...piece, edge };
  };
  return [
    ...[...signs.values()].map(sign),
    ...areas.map(placed),
    ...histories.map((history) => ({ type: "history", history, edge: "top" })),
    ...tracks.map((track) => placed({ type: "track", track, look: zoneLook(track.name) ?? {} })),
    { ...counters("middle", readings.filter((each) => !isSign(each))), edge: "foot" },
  ]
    .sort((one, other) => EDGES.indexOf(one.edge) - EDGES.indexOf(other.edge))
    .map((piece) => ({
      ...piece,
      band: ["left", "right"].includes(piece.edge) ? "centre" : piece.edge,
    }));
}
