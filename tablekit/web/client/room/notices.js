// Banners for whatever is holding the table up, each with the way out.

import { button, h, sentence } from "../dom.js";
import { hostAction, hurrying } from "./players.js";

/** How long nothing must have happened before the others are offered a way on. */
export const DAWDLING_MS = 45000;
const TOLD_MS = 15000;
const MOST_SHOWN = 2;

export function notices(room) {
  const all = room.connection.isOnline ? troubles(room) : [offline(room)];
  // Each gives way to the next once it has been dealt with, so that the table keeps its room.
  return h("div.notices", { role: "status" }, all.flat().filter(Boolean).slice(0, MOST_SHOWN));
}

function notice(text, ...buttons) {
  const small = ([label, onclick]) => button(label, onclick, ".small");
  return h("div.notice.abreast", { key: text }, h("span", {}, text), buttons.filter(Boolean).map(small));
}

function offline({ closed }) {
  return notice(closed ? sentence(closed.reason) : "Reconnecting… Your seat is kept.");
}

function troubles(room) {
  const { table, ownSeat, playback } = room;
  const isUnderWay = playback.scene && !playback.scene.over;
  const awaited = isUnderWay ? awaitedPeople(room) : [];
  const absent = awaited.filter(({ seat }) => !table.seats[seat].here);
  const late = table.claims.filter(({ seat }) => seat === null);
  return [
    table.fault &&
      notice(sentence(table.fault), table.is_host && ["Lobby", () => room.ask("lobby")]),
    ownSeat?.bot &&
      notice("A bot is playing for you.", ["Take over", () => room.ask("sit", { name: "" })]),
    table.claims
      .filter(({ seat }) => seat !== null)
      .map((claim) => (table.may_give_seats ? asked(room, claim) : asking(room))),
    table.notice && told(room),
    table.may_give_seats && absent.length > 0 && away(room, absent),
    isHeldUp(room) &&
      awaited
        .filter(({ seat }) => table.seats[seat].here)
        .map(({ seat, name }) => notice(`${name} is taking a while.`, ...hurrying(room, seat))),
    needsHost(room, isUnderWay && !absent.length) &&
      notice(table.host.here ? "The host has been nudged." : "The host is away.", hostAction(room)),
    late.length > 0 && waiting(room, late),
    playback.scene &&
      !ownSeat &&
      !room.isTelevision &&
      !table.claims.length &&
      notice("You are watching.", ["Ask for a seat", () => room.show("Players")]),
  ];
}

/** What the server has told this person goes by itself, once there has been time to read it. */
function told(room) {
  const { notice: text } = room.table;
  const dismiss = () => room.ask("dismiss");
  const fade = (node) => {
    const later = () => setTimeout(() => node.isConnected && fadeIfSeen(), TOLD_MS);
    const fadeIfSeen = () =>
      document.hidden || room.table.host?.nudged || room.table.match === null
        ? later()
        : room.connection.ask({ type: "dismiss" });
    later();
  };
  const banner = notice(text, ["OK", dismiss]);
  return { ...banner, props: { ...banner.props, mounted: fade } };
}

const namesOf = (people) => new Intl.ListFormat("en-GB").format(people.map(({ name }) => name));

function away(room, absent) {
  const toBots = () =>
    absent.forEach(({ seat }) => room.ask("give", { seat, bot: room.game.default_bot }));
  return absent.length > 1
    ? notice(`${namesOf(absent)} are away.`, ["Let bots play", toBots])
    : notice(`${namesOf(absent)} is away.`, ["Let a bot play", toBots]);
}

/** Those who have asked for the next match. While one is under way, a host need only hear once. */
function waiting(room, late) {
  const { table, playback } = room;
  if (!table.may_give_seats) {
    const text = "You will play the next match that has room for you.";
    return notice(text, ["Cancel", () => room.ask("stand")]);
  }
  const isUnderWay = playback.scene && !playback.scene.over;
  const latest = late.at(-1).claim;
  const note = () => {
    room.notedClaim = latest;
    room.draw();
  };
  const refuse = ["Refuse", () => room.ask("turn_down", { claim: latest })];
  if (table.match === null) return notice(`This game has no room for ${namesOf(late)}.`, refuse);
  if (isUnderWay && room.notedClaim === latest) return null;
  const text = `${namesOf(late)} would like to play the next match.`;
  return notice(text, refuse, isUnderWay && ["OK", note]);
}

function asked(room, { claim, seat, name }) {
  return notice(
    `${name}, on a new device, asks for ${room.table.seats[seat].name}'s seat.`,
    ["Refuse", () => room.ask("turn_down", { claim })],
    ["Allow", () => room.ask("give", { seat, claim })],
  );
}

function asking(room) {
  const { host, seats, match } = room.table;
  const cancel = ["Cancel", () => room.ask("stand")];
  if (host?.here) return notice("The host has been asked.", cancel);
  if (seats.some((seat) => seat.here)) return notice("The players have been asked.", cancel);
  return notice(
    "Nobody is here to let you in. Use your secret word, or the link that the server printed.",
    match === null ? cancel : ["Type word", () => room.show("Players")],
  );
}

/** A host whose phone is only locked is not missed while the match goes on. */
function needsHost({ table, ownSeat }, isFlowing) {
  const { host, seats } = table;
  if (!ownSeat || !host || table.is_host || (host.here && !host.nudged)) return false;
  return !isFlowing || Boolean(table.fault || seats[host.seat]?.bot);
}

function isHeldUp({ table, ownSeat, playback, heardAt }) {
  const isWaiting = (ownSeat || table.is_host) && !playback.scene?.own?.to_act;
  return isWaiting && !table.move_seconds && performance.now() - heardAt > DAWDLING_MS;
}

/** The other people for whom the match is waiting. */
function awaitedPeople({ table, playback }) {
  return playback.scene.others.filter(({ seat, to_act }) => to_act && !table.seats[seat].bot);
}
