// The foot of the screen: what is asked of this seat, and every control that is not on the table.

import { button, capital, h } from "./dom.js";
import { trayButtons, trayCards } from "./tray.js";

export function actionBar(room, choices, tray) {
  const { playback, chooser } = room;
  const { scene } = playback;
  const isAsked = chooser.controls?.actions.length > 0;
  const content = playback.isPaused
    ? [
        h(
          "div.buttons",
          {},
          button("Next", () => playback.skip(), ".next"),
        ),
      ]
    : scene.over
      ? ending(room)
      : playing(room, choices, tray);
  return h("section.action-bar", { "aria-label": "Your move", class: { asked: isAsked } }, content);
}

function playing({ playback, chooser }, choices, tray) {
  const { controls } = chooser;
  const { chosen } = choices;
  const lifting = tray && trayButtons(tray, chooser);
  const prompt = chosen.length ? narrowed(choices) : controls?.prompt;
  const hint = tray?.zone.layout === "row" && tray.faces.length > 1 && !lifting;
  return [
    h(
      "p.prompt",
      {},
      h("b", {}, playback.scene.status),
      " ",
      h("span", {}, lifting ? "Tap its new place." : prompt),
    ),
    tray && trayCards(tray, chooser),
    hint && h("small.hint", {}, "Tap one to move it."),
    chips(choices),
    h(
      "div.buttons",
      {},
      lifting || [
        chosen.length > 0 && button("Cancel", () => chooser.cancel(), ".cancel"),
        !chosen.length &&
          controls?.taken.length > 0 &&
          button("Take back", () => chooser.takeBack(), ".undo"),
        choices.ready.map((attempt) => {
          const label = [attempt.action.label, ...attempt.picks.map((pick) => pick.label)];
          const props = { key: attempt.move, title: attempt.action.help };
          return button(label.join(" "), null, ".move", {
            ...props,
            ...choices.finishing(attempt),
          });
        }),
      ],
    ),
  ];
}

/** What is left to choose of a move that has been begun. */
function narrowed({ next, ready }) {
  const open = [...next.values()].filter(({ refusal }) => !refusal);
  const asks = new Set(
    open.map(({ action, ask }) => `${action.label.toLowerCase()}: which ${ask}?`),
  );
  if (asks.size) return capital([...asks].join(" Or "));
  const refused = [...next.values(), ...ready].find(({ refusal }) => refusal);
  return refused ? `You cannot ${refused.action.label.toLowerCase()} that.` : "";
}

/** Words and numbers to choose from, and any card or place that the table does not show. */
function chips({ next, drawn, claim }) {
  const groups = new Map();
  for (const [key, { pick, action, ask }] of next) {
    if (drawn.has(key) && pick.kind !== "seat") continue;
    const name = ask === action.label.toLowerCase() ? action.label : `${action.label}: ${ask}`;
    const chip = button(pick.label, null, ".chip", { key, ...claim(key) });
    groups
      .set(name, groups.get(name) ?? [])
      .get(name)
      .push(chip);
  }
  return [...groups].map(([name, group]) =>
    h("div.chips", { key: name, role: "group", "aria-label": name }, h("small", {}, name), group),
  );
}

function ending(room) {
  const { code, table, playback } = room;
  const save = `api/tables/${code}/saves/${table.match}`;
  return [
    h("p.outcome", {}, playback.scene.status),
    h(
      "div.buttons.ending",
      {},
      h("a.button", { href: save, download: "" }, "Download"),
      table.is_host && button("Lobby", () => room.ask("lobby")),
      table.is_host && button("Rematch", () => room.ask("start"), ".primary"),
    ),
  ];
}
