// The table before a match: who sits where, the invitation, and the host's settings.

import { button, buttons, entry, h, select } from "../dom.js";
import { invitation } from "./invitation.js";
import { rememberName } from "../net/memory.js";
import { hostAction } from "../room/players.js";
import { settings, settled, terms } from "./settings.js";
import { toast } from "../voice.js";
import { ownWord, wordEntry } from "./words.js";

export function lobby(room) {
  const { table, game, isTelevision } = room;
  const isAnyoneAway = table.host?.here === false || table.seats.some((s) => s.held && !s.here);
  const people = [
    table.seat === null && !isTelevision && naming(room, "Sit down", () => sit(room)),
    seats(room, seat),
    ownWord(room) || (isAnyoneAway && !isTelevision && wordEntry(room)),
  ];
  const setUp = [invitation(room), (table.is_host ? settings : terms)(room)];
  return lobbyOf(game, people, setUp, starting(room));
}

/** A lobby's two columns, and the bar at its foot. */
export function lobbyOf({ summary }, people, setUp, foot) {
  const first = h("div.column", {}, summary && h("p.summary", {}, summary), people);
  const board = h("div.board", {}, first, h("div.column", {}, setUp));
  return h("main.lobby", {}, board, h("section.action-bar", {}, foot));
}

/** The field for one's name, with a button to `submit` it. */
export function naming(room, label, submit) {
  const oninput = (event) => {
    room.name = event.target.value;
    room.draw();
  };
  const field = h("input", { id: "name", value: room.name, maxlength: 30, autocomplete: "nickname", oninput });
  return entry("Your name", field, submit, h("button.button.primary", {}, label));
}

/** Take a seat, or ask for one, in the name that has been typed. */
export function sit(room, seat) {
  const name = room.ownSeat?.name ?? room.name.trim();
  if (!name) {
    document.getElementById("name").focus();
    return toast("type your name first");
  }
  rememberName(name);
  return room.ask("sit", { name, seat });
}

/** The host's choice of a bot for a seat. `none` names the choice of no bot. */
export function botPicker(room, number, none) {
  const { bot } = room.table.seats[number];
  const give = (name) => room.ask("give", { seat: number, bot: name || null });
  const choices = [["", none, { disabled: room.table.match !== null }], ...botChoices(room.game, bot)];
  return select(choices, bot ?? "", give, { "aria-label": `Bot for seat ${number + 1}` });
}

/** The game's bots, and a seat's `own` or else the usual one, for a list to pick from. */
export const botChoices = ({ bots, default_bot: usual }, own) =>
  [...new Set([...bots, own ?? usual])].map((name) => [name, `Bot: ${name}`]);

/** What is worth knowing of whoever has a seat. */
export function standing({ table }, number) {
  const { held, here, bot, name } = table.seats[number];
  const notes = [
    number === table.seat && "you",
    number === table.host?.seat && "host",
    held && !here && "away",
    name && !held && !bot && "expected",
    name && bot && `bot: ${bot}`,
  ];
  return notes.filter(Boolean).join(" · ");
}

/** The seats, by team if there are teams. `seat` draws one. */
export function seats(room, seat) {
  const all = room.table.seats.map((seat, number) => ({ ...seat, number }));
  const teams = [...new Set(all.map((seat) => seat.team))];
  const list = (members) =>
    h(
      "ul.seats",
      {},
      members.map((each) => seat(room, each)),
    );
  if (teams.length === all.length || teams.length === 1) {
    return h("section.paper", {}, h("h2", {}, "Players"), list(all));
  }
  const team = (number) => {
    const members = all.filter((each) => each.team === number);
    const style = { "--seat": members[0].colour };
    return h("section.paper.team", { style }, h("h2", {}, `Team ${number + 1}`), list(members));
  };
  return h("div.teams", {}, teams.map(team));
}

function seat(room, { number, name, bot, held, colour }) {
  const { table, isTelevision } = room;
  const isOwn = number === table.seat;
  const isPerson = held || (name && !bot);
  const canSit = !isOwn && !isTelevision && (!held || table.seat !== null);
  const act = (label, onclick) =>
    button(label, onclick, ".small", { key: label, "aria-label": `${label}, seat ${number + 1}` });
  return h(
    "li.abreast",
    { key: number, class: { vacant: !isPerson }, style: { "--seat": colour } },
    h("i.avatar", { "aria-hidden": "true" }, isPerson ? [...name][0] : bot && "🤖"),
    table.is_host && !isPerson
      ? botPicker(room, number, "Empty")
      : h(
          "span.who",
          {},
          h("b", {}, isPerson ? name : bot ? `Bot: ${bot}` : "Empty"),
          h("small", {}, standing(room, number)),
        ),
    isOwn && act("Stand", () => room.ask("stand")),
    table.is_host && isPerson && !isOwn && act("Remove", () => room.ask("give", { seat: number })),
    canSit && act(held ? "Swap" : "Sit here", () => sit(room, number)),
  );
}

function starting(room) {
  const { host, seats, is_host: isHost } = room.table;
  if (!isHost) {
    const waiting = `Waiting for ${seats[host?.seat]?.name ?? "the host"} to start`;
    return [
      h("p.prompt", {}, h("b", {}, host ? waiting : "The first to sit down is the host")),
      room.ownSeat && host.here && !host.nudged && buttons(button(...hostAction(room), ".quiet")),
    ];
  }
  // Whoever has typed a name means to play, whether or not they have tapped Sit down.
  const hasRoom = seats.some(({ held }) => !held) || seats.length < room.game.seats.at(-1);
  const willSit = !room.ownSeat && hasRoom && room.name.trim() !== "";
  const empty = Math.max(0, seats.filter(({ name, bot }) => !name && !bot).length - willSit);
  const isAllBots = !willSit && seats.every(({ name, bot }) => bot || !name);
  const more = empty ? ` with ${empty} more bot${empty > 1 ? "s" : ""}` : "";
  const label = isAllBots ? "Start, and watch the bots" : `Start${more}`;
  const start = async () =>
    (await settled(room)) && (!willSit || (await sit(room))) && room.ask("start");
  return buttons(button(label, start, ".primary"));
}
