// The sheet of players during a match: who has each seat, and what can be done about it.

import { resignButton } from "../choosing/action-bar.js";
import { button, buttons, h } from "../dom.js";
import { invitation } from "../lobby/invitation.js";
import { botPicker, naming, sit, standing } from "../lobby/lobby.js";
import { duringPlay } from "../lobby/settings.js";
import { toast } from "../voice.js";
import { ownWord, wordEntry } from "../lobby/words.js";

export function players(room) {
  const { table, ownSeat } = room;
  const canAsk = !ownSeat && !room.isTelevision;
  const wait = async () => (await sit(room)) && room.show(null);
  const end = () => toLobby(room);
  const leave = async () => (await room.ask("stand")) && room.show(null);
  return [
    canAsk && naming(room, "Play the next match", wait),
    h(
      "ul.seats",
      {},
      table.seats.map((_, number) => player(room, number, canAsk)),
    ),
    canAsk && wordEntry(room),
    ownWord(room),
    table.is_host && duringPlay(room),
    invitation(room),
    buttons(
      ownSeat && !ownSeat.bot && button("Let a bot play for me", leave),
      resignButton(room.chooser),
      ownSeat && !table.is_host && button(...hostAction(room)),
      table.is_host && button("End the match", end),
    ),
  ];
}

/** Go back to the lobby, but ask first if that ends something. */
export function toLobby(room) {
  const { table, playback } = room;
  const what = table.series && !table.series.over ? "series" : !playback.scene?.over && "match";
  if (!what || confirm(`End this ${what} for everyone?`)) room.ask("lobby");
}

/** What a player can do about a host who is doing nothing: a button's label and its action. */
export function hostAction(room) {
  const { here, nudged } = room.table.host ?? {};
  if (here && !nudged) return ["Nudge the host", () => nudge(room)];
  return ["Become host", () => room.ask("become_host")];
}

/** What can be done about a person who is waited for, as labels and actions. */
export function hurrying(room, seat) {
  const { table, ownSeat } = room;
  const mayMove = table.may_give_seats || (ownSeat && seat === table.host?.seat);
  return [
    (ownSeat || table.is_host) && ["Nudge", () => nudge(room, seat)],
    mayMove && ["Bot moves", () => room.ask("move_for", { seat })],
  ].filter(Boolean);
}

async function nudge(room, seat) {
  if (await room.ask("nudge", { seat })) toast("they have been nudged");
}

function player(room, number, canAsk) {
  const { table, playback } = room;
  const { name, bot, here, colour } = table.seats[number];
  const isFree = bot || !here;
  const isAwaited = playback.scene?.others.some((each) => each.seat === number && each.to_act);
  const ask = async () => {
    room.name ||= bot ? "" : name;
    if (await sit(room, number)) room.show(null);
  };
  return h(
    "li.abreast",
    { style: { "--seat": colour } },
    h("i.avatar", { "aria-hidden": "true" }, bot ? "🤖" : [...name][0]),
    h("span.who", {}, h("b", {}, name), h("small", {}, standing(room, number))),
    table.may_give_seats && isFree && botPicker(room, number, "Wait"),
    !isFree && isAwaited && hurrying(room, number).map((each) => button(...each, ".small")),
    canAsk && isFree && button("Ask", ask, ".small", { "aria-label": `Ask for ${name}'s seat` }),
  );
}
