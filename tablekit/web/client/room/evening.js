// The score of the series and of the evening, the clock, and the list of earlier matches.

import { call } from "../net/connection.js";
import { h } from "../dom.js";
import { toast } from "../voice.js";

const HURRY_SECONDS = 10;

/** The line under the top bar. */
export function tally(room) {
  const { series, evening, played, seats } = room.score;
  const isInSeries = series?.number > 0;
  const lines = [
    isInSeries && [titleOf(series, seats), teamsOf(seats, series.wins)],
    played > (isInSeries ? series.number - !room.playback.scene?.over : 0) && ["Tonight", evening],
  ].filter(Boolean);
  const line = ([title, sides]) =>
    h(
      "span",
      { key: title },
      h("small", {}, title),
      sides.map(({ name, wins }) => h("span", {}, ` ${name} `, h("b", {}, wins))),
    );
  const left = secondsLeft(room);
  // A chance to speak comes and goes, and must not push the table about.
  if (!lines.length && !room.table.move_seconds) return left && h("div.afloat", {}, clock(left));
  return h(
    "div.tally.abreast",
    {},
    lines.length > 0 && h("button", { onclick: () => room.show("Scores") }, lines.map(line)),
    left && clock(left),
  );
}

/** The sheet of scores. */
export function scores(room) {
  const { evening, played } = room.table;
  const row = ({ name, wins }) => h("li", {}, h("span.who", {}, name), h("b", {}, wins));
  const load = async () => {
    const route = `tables/${room.code}/matches?key=${room.table.download_key}`;
    room.matches = await call(route).catch((e) => toast(e.message));
    room.draw();
  };
  return [
    h("h3", {}, "Wins tonight"),
    played ? h("ul.wins", {}, evening.map(row)) : h("p", {}, "No match has finished yet."),
    played > 0 && h("h3", {}, "Matches"),
    h(
      "ul.seats",
      { key: `${played} ${room.table.match}`, mounted: load },
      room.matches?.map((each) => match(room, each)).reverse(),
    ),
  ];
}

/** The address of a match's replay, from a seat's side if there is one. */
export const replayLink = (code, number, seat) =>
  `${code}?match=${number}${(seat ?? -1) < 0 ? "" : `&seat=${seat}`}`;

function match({ code, table }, { number, outcome, downloadable }) {
  const winners = outcome?.winners.map((seat) => outcome.names[seat]).join(" & ");
  const helped = outcome?.take_backs ? `, after taking back ${outcome.take_backs}` : "";
  const result = winners ? `${winners} won${helped}` : outcome?.draw ? "a draw" : outcome && "lost";
  const save = `api/tables/${code}/saves/${number}?key=${table.download_key}`;
  const link = (label, props) =>
    h("a.button.small", { ...props, "aria-label": `${label} match ${number}` }, label);
  return h(
    "li.abreast",
    { key: number },
    h("span.who", {}, h("b", {}, `${number}. ${outcome?.title ?? ""}`), h("small", {}, result)),
    link("Replay", { href: replayLink(code, number, outcome?.names.indexOf(table.seats[table.seat]?.name)) }),
    downloadable && link("Download", { href: save, download: "" }),
  );
}

function titleOf({ best_of: length, over, winners }, seats) {
  if (!over) return `Best of ${length}`;
  const names = winners.map((seat) => seats[seat].name).join(" & ");
  return names ? `🏆 ${names} won the best of ${length}` : `Nobody won the best of ${length}`;
}

function teamsOf(seats, wins) {
  const teams = [...new Set(seats.map((seat) => seat.team))];
  const names = (team) => seats.filter((seat) => seat.team === team).map((seat) => seat.name);
  const first = (team) => seats.findIndex((seat) => seat.team === team);
  return teams.map((team) => ({ name: names(team).join(" & "), wins: wins[first(team)] }));
}

/** One's own clock if it is running, or else the first that will run out. */
function secondsLeft({ clocks, table, heardAt }) {
  const running = table.match === null ? [] : (clocks?.left ?? []).filter((left) => left !== null);
  if (!running.length) return null;
  const own = clocks.left[table.seat] ?? null;
  return { until: heardAt + 1000 * (own ?? Math.min(...running)), isOwn: own !== null };
}

/** It counts down by itself, so that the page is not drawn again every second. */
function clock({ until, isOwn }) {
  const tick = (node) => {
    const left = Math.max(0, Math.ceil((until - performance.now()) / 1000));
    node.textContent = `⏱ ${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    node.toggleAttribute("data-hurry", isOwn && left <= HURRY_SECONDS);
    if (left) setTimeout(() => node.isConnected && tick(node), 250);
  };
  return h("b.clock", { key: until, role: "timer", class: { mine: isOwn }, mounted: tick });
}
