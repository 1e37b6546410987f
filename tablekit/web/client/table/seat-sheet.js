// All of one seat, or of one pile, spread out large: what the table has no room to show.

import { reading } from "./counters.js";
import { h, sheetOf } from "../dom.js";
import { layOutAlone } from "../layout/layout.js";
import { px } from "../layout/measures.js";
import { area } from "./stacks.js";

/** What is open: a `seat`, or a zone by its first `stack`. */
let opened = null;

export const openSeat = (room, { seat }) => show(room, { seat });
export const openZone = (room, { stacks }) => show(room, { stack: stacks[0].key });

function show(room, what) {
  opened = what && { ...what, match: room.table.match };
  room.draw();
}

export function seatSheet(view) {
  const { room, panels, em } = view;
  if (opened?.match !== room.table.match) return null;
  const panel = panels.find(({ seat }) => seat === opened.seat);
  const everywhere = [room.playback.scene, ...panels].flatMap(({ areas }) => areas);
  const zones = panel?.areas ?? everywhere.filter(({ stacks }) => stacks[0].key === opened.stack);
  const title = panel?.name ?? zones[0].label;
  const screen = { ...view, width: Math.min(innerWidth, 36 * em) - 3 * em, height: Infinity };
  const { height, parts } = layOutAlone(zones.flatMap(spreadOut), 5 * em, screen);
  const idle = { forCard: () => null, forStack: () => null };
  const facts = [
    ...zones.map(heapsInWords),
    panel?.partners && `with ${panel.partners}`,
    panel?.tag,
    panel?.side,
    panel?.score && `${room.playback.scene.score_name || "score"} ${panel.score}`,
  ];
  const readings = facts.filter(Boolean).map((text) => h("p.reading", {}, text));
  const areas = parts.map((box) => area(box, { ...view, choices: idle, tray: null }));
  const content = [
    h("div.readings", {}, readings, panel?.readings.map(reading)),
    height > 0 && h("div.cloth", {}, h("div.seating", { style: { height: px(height) } }, areas)),
  ];
  const mounted = (dialog) => queueMicrotask(() => dialog.showModal());
  return sheetOf(title, () => show(room, null), content, { class: { "close-up": true }, mounted });
}

function heapsInWords({ label, stacks: [{ cards, heaps }] }) {
  const held = heaps.flatMap((count, at) => (count ? `${count} ${cards[at]?.label ?? "unseen"}` : []));
  return held.length > 0 && `${label}: ${held.join(", ")}`;
}

/** Each stack that holds anything as an area of its own, with every card that can be seen. */
function spreadOut(zone) {
  if (zone.columns && opened.seat !== undefined)
    return { type: "area", zone, role: "shared", form: "tiles", look: {}, scale: 1 };
  return zone.stacks
    .filter(({ count, heaps }) => count && !heaps.length)
    .map((stack) => {
      const isSeen = stack.cards.filter(Boolean).length > 1 || stack.marks?.some(Boolean);
      const label = stack.slot === null ? zone.label : `${zone.label} ${stack.name || stack.slot}`;
      return {
        type: "area",
        zone: {
          ...zone,
          name: stack.key,
          label,
          layout: "row",
          stacks: [{ ...stack, slot: null }],
        },
        ...{ role: "shared", form: isSeen ? "spread" : "heap", look: {}, scale: 1, stacks: 1 },
        ...{ most: stack.count, isWordy: true },
      };
    });
}
