// Banners for whatever is holding the table up, each with the way out.

import { button, h, sentence } from "./dom.js";

export function notices(room) {
  const found = room.connection.isOnline ? troubles(room) : [offline(room)];
  return h("div.notices", { role: "status" }, found);
}

function notice(text, ...buttons) {
  const small = ([label, onclick]) => button(label, onclick, ".small");
  return h("div.notice", { key: text }, h("span", {}, text), buttons.filter(Boolean).map(small));
}

function offline({ closed }) {
  return notice(closed ? sentence(closed.reason) : "Reconnecting… Your seat is kept.");
}

function troubles(room) {
  const { table, ownSeat, playback } = room;
  const isUnderWay = playback.scene && !playback.scene.over;
  const isHostAway = table.host && !table.host.here && ownSeat;
  const awaited = isUnderWay ? absentees(room) : [];
  const give = (fields) => () => room.ask("give", fields);
  return [
    table.fault &&
      notice(sentence(table.fault), table.is_host && ["Lobby", () => room.ask("lobby")]),
    ownSeat?.bot &&
      notice("A bot is playing for you.", ["Take over", () => room.ask("sit", { name: "" })]),
    table.claims.map(({ claim, seat, name }) =>
      table.is_host
        ? notice(
            `${name}, on a new device, asks for ${table.seats[seat].name}'s seat.`,
            ["Refuse", give({ seat })],
            ["Allow", give({ seat, claim })],
          )
        : notice("The host has been asked.", ["Cancel", () => room.ask("stand")]),
    ),
    table.is_host &&
      awaited.map(({ seat, name }) =>
        notice(`${name} is away.`, ["Let a bot play", give({ seat, bot: room.game.default_bot })]),
      ),
    isHostAway &&
      (!isUnderWay || awaited.length > 0 || table.fault) &&
      notice("The host is away.", ["Become host", () => room.ask("become_host")]),
    isUnderWay &&
      !ownSeat &&
      !room.isTelevision &&
      !table.claims.length &&
      table.seats.some((seat) => seat.bot || !seat.here) &&
      notice("You are watching.", ["Ask for a seat", () => room.show("Players")]),
  ];
}

/** The people for whom the match is waiting, and who are not connected. */
function absentees({ table, playback }) {
  const isGone = ({ seat }) => !table.seats[seat].here && !table.seats[seat].bot;
  return playback.scene.others.filter((panel) => panel.to_act && isGone(panel));
}
