// Areas, the stacks in them and the cards in those, each drawn where the layout has put it.

import { card, drawingUrl, enlarge, faceKey, spoken } from "./cards.js";
import { alone, h, pressable } from "../dom.js";
import { placed, px } from "../layout/measures.js";
import { inSightOf } from "../layout/pieces.js";
import { gapOf, PEEP } from "../layout/sizes.js";
import { inColumn, inGrid, inPairs, inRows, inTrick } from "../layout/spreads.js";
import { tiles } from "./tiles.js";

const MOST_BACKS = 6;

/**
 * An area in its box. `view` has the `choices`, the `tray`, the cards that are `fresh`, the seats'
 * `panels` from the viewer on, `tall`, and `open(zone)`, which shows a zone in a sheet.
 */
export function area(box, view) {
  const { zone, form, role, look, shown = zone.stacks } = box.piece;
  if (box.piece.isGone) return null;
  const { w, inner, across = 1, rows = 1 } = box;
  const gap = zone.stacks[0].slot === null && form !== "heap" ? 0 : gapOf(box.piece) * w;
  const [width, height] = gap
    ? [(inner.width + gap) / across - gap, (inner.height + gap) / rows - gap]
    : [inner.width, box.whole ?? inner.height];
  const indent = gap && Math.max(0, across - shown.length) / 2;
  const cell = (at) => ({
    x: inner.x + ((at % across) + indent) * (width + gap),
    y: inner.y + Math.floor(at / across) * (height + gap),
    width,
    height,
  });
  const unused = (rows - Math.ceil(shown.length / across)) * (height + gap);
  const longest = Math.max(1, ...zone.stacks.map(({ name = "" }) => name.length));
  const isBare = ["spread", "backs"].includes(form) && !zone.stacks.some(({ count }) => count);
  return h(
    `div.area.${zone.layout}`,
    {
      key: `area ${zone.name}`,
      role: "group",
      "aria-label": zone.label,
      "data-form": form,
      class: {
        hand: role === "hand",
        tiny: w < 3 * view.em,
        tray: zone.name === view.tray?.zone.name && role === "own",
        bare: isBare,
      },
      style: { ...placed(box), "--w": px(w), "--letters": longest },
    },
    look.backdrop &&
      h("img.backdrop", { src: drawingUrl(look.backdrop), alt: "", draggable: "false" }),
    form === "tiles"
      ? tiles(box, view, stack)
      : shown.map((each, at) => stack(each, cell(at), box, view)),
    box.isNamed && h("div.name", { "aria-hidden": "true", style: { bottom: px(unused) } }, zone.label),
  );
}

function stack(pile, cell, box, view) {
  const { zone, form } = box.piece;
  const { key, slot, count, cards } = pile;
  const name = slot === null ? zone.label : `${zone.label} ${pile.name || slot}`;
  const shown =
    form === "heap" ? Math.min(count, 2) : form === "backs" ? Math.min(count, MOST_BACKS) : count;
  const peeping = form === "heap" && box.piece.peeks > 1 && count > 0 && inSightOf(zone, pile);
  const inOrder = peeping || Array.from({ length: shown }, (_, at) => count - shown + at);
  const places = form === "spread" && box.piece.role !== "shared" ? besideHeld(inOrder, pile) : inOrder;
  const spots = spotsOf(pile);
  const pickable = form === "heap" ? places.slice(-1) : form === "backs" ? [] : places;
  const claims = new Map(pickable.map((at) => [at, claimOf(pile, at, view)]));
  const target = view.choices.forStack(pile, [...claims.values()]);
  if (target) claims.clear();
  const positions = positionsOf(pile, places, claims, cell, box, view);
  const laid = places.map((at, number) => {
    const face = cards[at] ?? null;
    const { onclick, caption, ...props } = claims.get(at) ?? {};
    const isUnder = form === "heap" && !peeping && at < count - 1;
    const author = view.panels.find((each) => each.seat === pile.seats?.[at]);
    const label = props["aria-label"] ?? (author ? `${author.name}: ${spoken(face)}` : undefined);
    const told =
      isUnder || form === "backs" ? { "aria-hidden": "true" } : label && { "aria-label": label };
    return h(
      "div.spot",
      {
        key: form === "heap" ? at : spots[at],
        class: { under: isUnder, fresh: view.fresh?.has(spots[at]) },
        style: styleOf(positions[number], pile.marks?.[at]?.angle, view.tall),
        onclick: alone(
          onclick ?? (!target && looking(zone, pile, face, pile.marks?.[at], box.piece, view)),
        ),
      },
      card(face, {
        stack: key,
        marks: pile.marks?.[at],
        ...(onclick && pressable()),
        ...props,
        ...told,
      }),
      caption && h("b.order", { "aria-hidden": "true" }, caption),
      author &&
        (form !== "trick" || view.panels.length > 4) &&
        h("b.author", { "aria-hidden": "true", style: { "--seat": author.colour } }, author.name),
    );
  });
  const gaps = (pile.gaps ?? []).map(({ text }, at) => outline(text, positions[count + at]));
  const isOutlined =
    !count && (form === "heap" || form === "column" || target || zone.layout === "row");
  const holding = count ? spoken(cards.at(-1)) : "empty";
  const isCounted = form === "backs" ? count > 2 : form === "heap" && count > 1;
  return h(
    "div.stack",
    {
      key,
      "data-stack": key,
      ...(slot !== null && { role: "group", "aria-label": name }),
      ...(target && { ...pressable(), "aria-label": `${name}: ${holding}`, ...target }),
      onclick: alone(target?.onclick),
      class: { target, ...target?.class, even: isEven(claims) },
      style: placed(cell),
    },
    isOutlined &&
      form !== "trick" &&
      outline(pile.name, {
        x: (cell.width - box.w) / 2,
        y: form === "column" ? 0 : (cell.height - box.w * view.tall) / 2,
      }),
    laid,
    gaps,
    isCounted && h("span.count", {}, count, h("span.unseen", {}, " cards")),
    !isCounted && (!count || form === "backs") && h("span.unseen", {}, `${count} cards`),
  );
}

/** A card that holds another, as an aura does, comes straight after it. Both have that one's letter. */
function besideHeld(places, { marks = [] }) {
  const letters = (at, isOwn) =>
    (marks[at]?.counters ?? []).filter(({ label }) => !label === isOwn).map(({ value }) => value);
  const rank = (at) => {
    const held = places.find((other) => letters(other, true).some((each) => letters(at, false).includes(each)));
    return held === undefined ? at : held + 0.5;
  };
  return [...places].sort((one, other) => rank(one) - rank(other));
}

/** A name for each card of a stack that lasts while others come and go. */
export function spotsOf({ key, count, cards }) {
  const copies = new Map();
  return Array.from({ length: count }, (_, at) => {
    const kind = faceKey(cards[at]);
    copies.set(kind, (copies.get(kind) ?? 0) + 1);
    return `${key} ${kind} ${copies.get(kind)}`;
  });
}

function claimOf(pile, at, { choices, tray }) {
  const isTray = tray?.zone.stacks[0].key === pile.key;
  return choices.forCard(pile, at) ?? (isTray ? tray.propsAt(at) : null);
}

/** Whether so many cards are all on offer that a mark on each would say nothing. */
function isEven(claims) {
  return (
    claims.size > 4 &&
    [...claims.values()].every((each) => each?.class?.offered || each?.class?.chosen)
  );
}

/** A tap on a card that is not a choice shows it, or what it is part of, large. */
function looking(zone, { count, cards }, face, marks, { role, form }, view) {
  if (!view.open) return null;
  if (role === "other" || role === "rival") return face?.text && (() => enlarge(face, marks));
  if (form === "heap" && count > 1 && cards.at(-2)) return () => view.open(zone);
  return (face || marks) && (() => enlarge(face, marks));
}

/** The positions of a stack's cards, and after them of its gaps. */
function positionsOf(pile, places, claims, cell, box, { tall, panels }) {
  const { form, seats } = box.piece;
  if (form === "heap")
    return places.map((_, at) => ({ x: box.piece.peeks > 1 ? at * PEEP * box.w : 0, y: 0 }));
  if (form === "trick") {
    const turns = pile.seats.map((seat) => panels.findIndex((each) => each.seat === seat));
    return inTrick(turns, seats, cell, box.w, tall);
  }
  if (form === "column") {
    return inColumn(
      places.map((at) => pile.cards[at] || claims.get(at)),
      cell,
      box.w,
      tall,
    );
  }
  const gaps = (pile.gaps ?? []).map(({ at }) => at);
  const count = places.length + gaps.length;
  const size = form === "backs" ? { w: box.w, loose: pile.cards.length ? 0.6 : 0.32 } : box;
  const all = form === "grid" ? inGrid(count, box, tall) : inRows(count, cell, size, tall);
  if (box.piece.look.pairs) return inPairs(all, box.w);
  return [...all.filter((_, at) => !gaps.includes(at)), ...gaps.map((at) => all[at])];
}

/** A card that play has turned on its side shrinks, to stay within its place. */
function styleOf({ x, y, turn = 0 }, turned = 0, tall = 1) {
  const angle = `${(turn + turned).toFixed(1)}deg`;
  const scale = turned % 180 ? ` scale(${Math.min(tall, 1 / tall)})` : "";
  return { transform: `translate(${px(x)}, ${px(y)}) rotate(${angle})${scale}`, "--turn": angle };
}

/** The outline of a card that is not there. */
function outline(text, position) {
  return h("div.outline", { "aria-hidden": "true", style: styleOf(position) }, text);
}
