// The foot of the screen: what is asked of this seat, and every control that is not on the table.

import { answers, moveButtons } from "./buttons.js";
import { button, buttons, h, sentence } from "../dom.js";
import { ending } from "../table/ending.js";
import { hintButton, hintText } from "./hints.js";
import { trayButtons } from "./tray.js";

export function actionBar(room, targets, tray) {
  const { playback, chooser } = room;
  const isAsked = chooser.controls?.actions.length > 0;
  const content = playback.isPaused
    ? paused(room)
    : playback.scene.over
      ? ending(room)
      : playing(room, targets, tray);
  const props = { "aria-label": "Your move", class: { asked: isAsked }, mounted: keepTall };
  const style = { "--rows": playback.scene.button_rows };
  return h("section.action-bar", { ...props, style, key: `${room.table.match} ${innerWidth}` }, content);
}

/** The bar keeps the room for a slider or a second row once it has needed it, so the cards stay put. */
function keepTall(bar) {
  const note = () => {
    const isModest = bar.offsetHeight < innerHeight * 0.33;
    if (isModest) bar.style.setProperty("--tallest", `${bar.getBoundingClientRect().height}px`);
  };
  new ResizeObserver(note).observe(bar);
}

/** What a hint names may be far down a grid of pictures, or along a row of buttons. */
function showHinted() {
  requestAnimationFrame(() => document.querySelector(".offered.hinted")?.scrollIntoView({ block: "nearest" }));
}

function paused(room) {
  const { playback } = room;
  const said = !playback.spotlit && playback.log.at(-1)?.text;
  const isSheet = playback.spotlit?.line.kind === "sheet";
  return [
    h("p.prompt", {}, said),
    buttons(skipButton(room), button(isSheet ? "Next hand" : "Next", () => playback.skip(), ".next")),
  ];
}

function playing({ playback, chooser }, targets, tray) {
  const { controls } = chooser;
  const { asks } = targets.choices;
  const { status, own } = playback.scene;
  // A seat may be asked a question that it has no way to answer.
  const isIdle = own?.to_act && controls?.actions.length === 0;
  const lifting = tray && trayButtons(tray, chooser);
  const prompt = lifting ? "Tap its new place." : asks ? sentence(asks) : controls?.prompt;
  const hint = !lifting && hintText(chooser.room);
  const rows = lifting ? [] : answers(targets).filter(Boolean);
  const moves = moveButtons(targets);
  // Cancel or Hint is not worth a row of its own.
  const isShared = rows.length === 1 && !moves.length && !targets.choices.blank;
  return [
    h(
      "p.prompt",
      {},
      h("b", {}, isIdle ? "Waiting for the others" : status),
      " ",
      hint ? h("span.hinted", { key: hint, mounted: showHinted }, hint) : h("span", {}, prompt),
    ),
    h(
      "div.controls",
      { class: { shared: isShared } },
      rows,
      buttons(
        lifting || [
          chooser.isBegun && button("Cancel", () => chooser.cancel(), ".cancel"),
          !chooser.isBegun &&
            (controls?.taken.length > 0 || (controls && chooser.room.game.solitaire)) &&
            button("Take back", () => chooser.takeBack(), ".undo"),
          moves,
          skipButton(chooser.room),
          !chooser.isBegun && controls?.actions.length > 0 && hintButton(chooser.room),
          !chooser.isBegun && !playback.scene.others.length && resignButton(chooser),
        ],
      ),
    ),
  ];
}

/** A button to resign with, if the game allows that now. */
export function resignButton(chooser) {
  return chooser.controls?.can_resign && button("Resign", () => chooser.resign(), ".resign.aside");
}

/** Once every person is out, nobody need watch the bots finish. */
function skipButton(room) {
  const { playback, table } = room;
  const isLeftToBots = playback.panels.every(({ seat, out }) => out || table.seats[seat].bot);
  const skip = async () => {
    playback.isSkipping = await room.ask("skip_ahead");
    playback.skip();
  };
  const isUnderWay = playback.panels.some(({ out }) => !out);
  return room.ownSeat && isLeftToBots && isUnderWay && button("Skip ahead", skip, ".skip");
}
