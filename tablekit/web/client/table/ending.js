// The end of a match: who won and why, and what can be done next.

import { button, h } from "../dom.js";
import { replayLink } from "../room/evening.js";
import { toLobby } from "../room/players.js";
import { remarks, scores } from "./score-sheet.js";

const SCRAPS = 24;

/** The match whose result has been put aside, to look at the table. */
let putAside = null;

const matchAt = ({ code, table }) => `${code} ${table.match}`;

/** The result, over the table. */
export function result(room) {
  const { scene, log, match } = room.playback;
  if (!scene.over) putAside = null;
  if (!scene.over || !match?.result || putAside === matchAt(room)) return null;
  const { winners } = match.result;
  const takeBacks = room.table.take_backs;
  const sheet = log.filter(({ kind }) => kind === "sheet").pop().spotlight.sheet;
  const isGlad = scene.own ? winners.includes(scene.own.seat) : winners.length > 0;
  const scrap = (_, at) =>
    h("i", { style: { "--at": at / SCRAPS, "--luck": ((at * 7) % 11) / 11 } });
  return h(
    "div.moment.final",
    { onclick: () => showResult(room, false) },
    isGlad && h("div.confetti", { "aria-hidden": "true" }, Array.from({ length: SCRAPS }, scrap)),
    h(
      "section.paper.score-sheet",
      {},
      h("h2", {}, isGlad && h("span", { "aria-hidden": "true" }, "🏆 "), scene.status),
      scene.why && h("p.why", {}, scene.why),
      takeBacks > 0 && h("p.why", {}, `${takeBacks} ${takeBacks > 1 ? "moves" : "move"} taken back`),
      remarks(sheet),
      scores(sheet, room.playback.panels, sheet.hands > 1 ? sheet.hands : 0),
    ),
  );
}

function showResult(room, isShown) {
  putAside = isShown ? null : matchAt(room);
  room.draw();
}

/** The action bar, once the match is over. */
export function ending(room) {
  const { code, table, playback } = room;
  const isAside = putAside === matchAt(room);
  const isWhole = !table.series || table.series.over;
  const { solitaire: isSolitaire } = room.game;
  const isStuck = isSolitaire && room.ownSeat && playback.match?.result?.winners.length === 0;
  const again = isSolitaire ? "New deal" : "Rematch";
  const save = `api/tables/${code}/saves/${table.match}?key=${table.download_key}`;
  return [
    h(
      "p.prompt.over.abreast",
      {},
      h("b.outcome", {}, playback.scene.status),
      button(
        isAside ? "See the result" : "See the table",
        () => showResult(room, isAside),
        ".quiet",
      ),
      room.ownSeat && h("a.button.quiet", { href: replayLink(code, table.match, table.seat) }, "Replay"),
    ),
    h(
      "div.buttons.ending",
      {},
      isStuck && button("Take back", () => room.chooser.takeBack()),
      !isStuck && table.downloadable && h("a.button", { href: save, download: "" }, "Download"),
      table.is_host && button("Lobby", () => toLobby(room)),
      table.is_host &&
        isSolitaire &&
        isWhole &&
        button("Same deal", () => room.ask("start", { same_deal: true })),
      table.is_host &&
        button(isWhole ? again : "Next match", () => room.ask("start"), ".primary"),
    ),
  ];
}
