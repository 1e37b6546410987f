// The foot of the screen: what is asked of this seat, and every control that is not on the table.

import { answers } from "./answers.js";
import { isLegal } from "./choices.js";
import { button, capital, h } from "../dom.js";
import { ending } from "../table/ending.js";
import { trayButtons } from "./tray.js";

const MOST_BUTTONS = 3;
const MOST_NAMED = 4;

export function actionBar(room, choices, tray) {
  const { playback, chooser } = room;
  const isAsked = chooser.controls?.actions.length > 0;
  const content = playback.isPaused
    ? paused(playback)
    : playback.scene.over
      ? ending(room)
      : playing(room, choices, tray);
  return h("section.action-bar", { "aria-label": "Your move", class: { asked: isAsked } }, content);
}

function paused(playback) {
  const said = !playback.reveal && !playback.sheet && playback.log.at(-1)?.text;
  return [
    h("p.prompt", {}, said),
    h(
      "div.buttons",
      {},
      button(playback.sheet ? "Next hand" : "Next", () => playback.skip(), ".next"),
    ),
  ];
}

function playing({ playback, chooser }, choices, tray) {
  const { controls } = chooser;
  const chosen = choices.chosen.filter(({ isForced }) => !isForced);
  const { status, own } = playback.scene;
  // A seat may be asked a question that it has no way to answer.
  const isIdle = own?.to_act && controls?.actions.length === 0;
  const lifting = tray && trayButtons(tray, chooser);
  const prompt = lifting
    ? "Tap its new place."
    : (chosen.length && narrowed(choices)) || controls?.prompt;
  const others = !lifting && answers(choices);
  return [
    h(
      "p.prompt",
      {},
      h("b", {}, isIdle ? "Waiting for the others" : status),
      " ",
      h("span", {}, prompt),
    ),
    others,
    h(
      "div.buttons",
      {},
      lifting || [
        chosen.length > 0 && button("Cancel", () => chooser.cancel(), ".cancel"),
        !chosen.length &&
          controls?.taken.length > 0 &&
          button("Take back", () => chooser.takeBack(), ".undo"),
        moveButtons(choices),
        !chosen.length && !playback.scene.others.length && resignButton(chooser),
      ],
    ),
  ];
}

/** A button to resign with, if the game allows that now. */
export function resignButton(chooser) {
  return chooser.controls?.can_resign && button("Resign", () => chooser.resign(), ".resign");
}

/** A button for each whole move. One stands out only if there is nothing else to do. */
function moveButtons(choices) {
  const { ready, isOpenEnded, chosen } = choices;
  const legal = ready.filter(isLegal);
  return (ready.length > MOST_BUTTONS ? legal : ready).map((whole) => {
    const { action, picks } = whole;
    const named =
      picks.length > MOST_NAMED ? [`${picks.length} cards`] : picks.map(({ label }) => label);
    const isMain =
      legal.length === 1 && !action.declines && (!isOpenEnded || chosen.at(-1)?.isInSet);
    const props = { key: action.name, title: action.help, ...choices.finishing(whole) };
    return button(
      [action.label, ...named].join(" "),
      null,
      isMain && isLegal(whole) ? ".move.primary" : ".move",
      props,
    );
  });
}

/** What is left to choose of a move that has been begun. A set keeps the game's own prompt. */
function narrowed({ next, ready, steps, chosen }) {
  const open = [...next.values()].filter(isLegal).filter(({ isInSet }) => !isInSet);
  if (
    steps.some(({ text, isPending }) => text || isPending) ||
    (!open.length && chosen.at(-1).isInSet)
  )
    return "";
  const asks = new Set(
    open.map(
      ({ action, ask, pick }) =>
        `${action.label.toLowerCase()}: which ${pick.kind === "seat" ? "player" : ask}?`,
    ),
  );
  if (asks.size) return capital([...asks].join(" Or "));
  const refused = [...next.values(), ...ready].find(({ refusal }) => refusal);
  return refused
    ? `You cannot ${refused.action.label.toLowerCase()} that.`
    : "Confirm, or choose another.";
}
