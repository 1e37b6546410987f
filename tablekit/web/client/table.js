// A scene, drawn: the other seats, the middle of the table, then one's own seat.

import { area } from "./cards.js";
import { pickKey } from "./choosing.js";
import { actionBar } from "./action-bar.js";
import { h } from "./dom.js";
import { invitation } from "./invitation.js";
import { comparison, log } from "./log.js";
import { track } from "./track.js";
import { trayOf, withGaps } from "./tray.js";

const LATEST_LINES = 2;
const SIDE_LINES = 30;

export function table(room) {
  const { scene, reveal, log: lines } = room.playback;
  const choices = room.chooser.choices();
  const tray = trayOf(scene.own, room.chooser.controls);
  const own = scene.own && withGaps(scene.own, tray);
  const latest = lines.slice(-LATEST_LINES).map((line) => h("p", {}, line.text));
  // The action bar comes last, as it offers whichever picks the table has not drawn.
  return h(
    "main.match",
    { class: { watching: !own }, "data-revision": room.playback.match?.revision },
    h(
      "div.board",
      { inert: Boolean(reveal) },
      h(
        "div.others",
        {},
        scene.others.map((each) => panel(room, each, choices)),
      ),
      middle(scene, choices),
      h("div.latest", { "aria-hidden": "true" }, latest),
      own && panel(room, own, choices),
    ),
    reveal && h("div.reveal", { onclick: () => room.playback.skip() }, unfolding(reveal)),
    actionBar(room, choices, tray),
    h("aside.side", {}, !own && invitation(room), log(lines.slice(-SIDE_LINES), false)),
  );
}

function unfolding({ line, shown, isWhole }) {
  return h(
    "section.paper",
    { key: line.index, style: { "--rows": line.columns[0].cards.length } },
    comparison(line, shown),
    h("p.verdict", { class: { waiting: !isWhole } }, line.text),
  );
}

function middle({ areas, readings, tracks }, choices) {
  // Words, such as a topic, are read from across the room. Numbers are only looked up.
  const isHeadline = ({ value }) => /\p{L}/u.test(value) && !["yes", "no"].includes(value);
  if (!areas.length && !readings.length && !tracks.length) return null;
  return h(
    "section.middle",
    { "aria-label": "The table" },
    readings.filter(isHeadline).map((each) => reading(each, ".headline")),
    areas.length > 0 &&
      h(
        "div.areas",
        {},
        areas.map((zone) => aimedAt(zone, choices)),
      ),
    tracks.map(track),
    h(
      "div.readings",
      {},
      readings.filter((each) => !isHeadline(each)).map((r) => reading(r)),
    ),
  );
}

function panel(room, seat, choices) {
  const isOwn = seat.seat === room.playback.scene.own?.seat;
  const { bot, here } = room.table.seats[seat.seat] ?? {};
  const hasWon = room.playback.scene.over && room.playback.match.result.winners.includes(seat.seat);
  const notes = [
    seat.out && "out",
    bot ? !seat.name.startsWith("Bot") && "bot" : !here && "away",
    seat.partners ? `with ${seat.partners}` : seat.tag,
  ];
  const key = pickKey("seat", "", `p${seat.seat + 1}`);
  const target = choices.next.has(key) && choices.claim(key);
  return h(
    "section.panel",
    {
      key: seat.seat,
      "aria-label": isOwn ? "Your seat" : seat.name,
      class: { own: isOwn, acting: seat.to_act, out: seat.out, won: hasWon },
      style: { "--seat": seat.colour },
    },
    h(
      "header",
      {},
      h("h2", {}, hasWon && "🏆 ", seat.name, seat.to_act && h("span.unseen", {}, ", to play")),
      h("small", {}, notes.filter(Boolean).join(" · ")),
      h(
        "div.readings",
        {},
        seat.readings.map((each) => reading(each)),
      ),
      seat.score && h("b.score", {}, h("span.unseen", {}, "score "), seat.score),
    ),
    h(
      "div.areas",
      {},
      seat.areas.map((z) => (isOwn ? aimedAt(z, choices) : area(z, choices))),
    ),
    target && h("button.target", { "aria-label": seat.name, ...target }),
  );
}

/** A zone that is named as a move is, such as `discard`, takes a tap for that move. */
function aimedAt(zone, choices) {
  const attempt = choices.chosen.length && choices.ready.find((a) => a.action.name === zone.name);
  return area(zone, choices, attempt ? choices.finishing(attempt) : null);
}

function reading({ key, label, value }, look = "") {
  return h(`p.reading${look}`, { key }, h("span", {}, label), " ", h("b", {}, value));
}
