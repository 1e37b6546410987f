// A scene, drawn: the other seats round the middle of the table, and one's own at the foot.

import { actionBar } from "../choosing/action-bar.js";
import { bubble } from "./calls.js";
import { card } from "./cards.js";
import { counters, headline, history, suit } from "./counters.js";
import { h } from "../dom.js";
import { followDrags } from "../choosing/dragging.js";
import { result } from "./ending.js";
import { invitation } from "../lobby/invitation.js";
import { layOut } from "../layout/layout.js";
import { isMoveOf, log, told } from "./log.js";
import { placed, units } from "../layout/measures.js";
import { piecesOf } from "../layout/pieces.js";
import { openSeat, openZone, seatSheet } from "./seat-sheet.js";
import { plate } from "./seats.js";
import { showAgain, spotlight } from "./spotlight.js";
import { area } from "./stacks.js";
import { guardTaps } from "../choosing/double-taps.js";
import { tokens } from "./tokens.js";
import { track } from "./track.js";
import { trayOf, withGaps } from "../choosing/tray.js";

const LATEST_LINES = 2;
const SIDE_LINES = 30;
const DRAW = { area, plate, counters, headline, history, suit, track, tokens };

/** The room that the table has, once it has been measured. */
let size = null;

export function table(room) {
  const { playback, chooser } = room;
  const { scene, log: lines, panels } = playback;
  const choices = chooser.targets();
  const tray = trayOf(scene.own, chooser);
  const view = { room, choices, tray, panels, fresh: playback.fresh, ...units() };
  const moment = playback.spotlit && spotlight(playback.spotlit, panels);
  // The action bar comes last, as it offers whichever picks the table has not drawn.
  return h(
    "main.match",
    {
      class: {
        watching: !scene.own,
        crowded: scene.button_rows && scene.others.length > 5,
        gridded: scene.button_rows > 1,
      },
      "data-revision": playback.match?.revision,
      mounted: (main) => [guardTaps, followDrags].forEach((follow) => follow(main, chooser)),
    },
    h("div.latest.abreast", {}, news(playback), showAgain(room)),
    h(
      "div.felt",
      { inert: Boolean(moment), mounted: (felt) => keepMeasured(felt, room) },
      size && seated({ ...scene, own: scene.own && withGaps(scene.own, tray) }, view),
    ),
    chooser.preview &&
      h(
        "div.preview",
        { "aria-hidden": "true", onclick: () => chooser.cancel() },
        card(chooser.preview.face, { marks: chooser.preview.marks }),
      ),
    moment ? h("div.moment", { onclick: () => playback.skip() }, moment) : result(room),
    seatSheet(view),
    actionBar(room, choices, tray),
    h("aside.side", {}, !scene.own && invitation(room), log(lines.slice(-SIDE_LINES), false)),
  );
}

/** Draw again at once if what was just drawn has changed the table's room. */
export function refit(draw) {
  const felt = document.querySelector(".felt");
  if (!felt || (felt.offsetWidth === size?.outer[0] && felt.offsetHeight === size.outer[1])) return;
  const { paddingLeft, paddingTop } = getComputedStyle(felt);
  const [pad, top] = [paddingLeft, paddingTop].map(parseFloat);
  const outer = [felt.offsetWidth, felt.offsetHeight];
  size = { outer, width: outer[0] - 2 * pad, height: outer[1] - pad - top };
  draw();
}

function keepMeasured(felt, room) {
  // At a new width the buttons are set out anew, which may change the table's room once more.
  const draw = () => room.draw();
  new ResizeObserver(() => {
    refit(draw);
    refit(draw);
  }).observe(felt);
}

function seated(scene, view) {
  const { room, choices } = view;
  const pieces = piecesOf(
    scene,
    `${room.code} ${room.game.name} ${room.table.match} ${scene.own?.seat}`,
    choices.stacks,
    room.playback.isPaused,
    room.game.awaited,
  );
  const { others, middle, own } = layOut(pieces, { ...size, ...units() }, room.playback.scene);
  const opening = {
    open: (zone) => openZone(room, zone),
    openSeat: (panel) => openSeat(room, panel),
  };
  const drawn = ({ parts, isFolded }) =>
    parts.map((box) => DRAW[box.piece.type](box, { ...view, ...opening, isFolded }));
  const seat = (box) => {
    const { panel } = box;
    const isOwn = panel === scene.own;
    return h(
      "section.panel",
      {
        key: panel.seat,
        "aria-label": isOwn ? "Your seat" : panel.name,
        "data-seat": panel.seat,
        class: { own: isOwn, acting: panel.to_act, out: panel.out },
        style: { ...placed(box), "--seat": panel.colour },
        onclick: !isOwn && (() => openSeat(room, panel)),
      },
      drawn(box),
    );
  };
  return h(
    "div.seating",
    {},
    h("div.others", {}, [...(scene.own ? [] : [own]), ...others].map(seat)),
    h(
      "section.middle",
      { "aria-label": "The table", class: { scrolls: middle.scrolls }, style: placed(middle) },
      drawn(middle),
    ),
    scene.own && seat(own),
    [...others, own].map((box) => bubble(box, view, size, middle)),
  );
}

/** The aim of the game, until this seat has made a move; then the last lines of the log. */
function news({ scene, log: lines }) {
  const hasMoved = () => lines.some((line) => isMoveOf(scene.own, line));
  const isTold = scene.over || lines.at(-1)?.kind === "remark";
  const isNew = scene.aim && lines.length < 40 && !hasMoved() && !isTold;
  const latest = told(lines.slice(-2 * LATEST_LINES))
    .slice(-LATEST_LINES)
    .map(({ index, text, kind }) => h("p", { key: index, class: { whisper: kind === "whisper" } }, text));
  return [
    scene.aim && h("p.aim", { class: { past: !isNew } }, scene.aim),
    !isNew && h("div.lines", { "aria-hidden": "true" }, latest),
  ];
}
