// The bar at the top, and the sheets that it opens: the rules, the log and the players.

import { button, capital, h } from "./dom.js";
import { invitation } from "./invitation.js";
import { botPicker, naming, sit, standing } from "./lobby.js";
import { log } from "./log.js";
import { soundButton } from "./sounds.js";

const SHEETS = { Rules: rules, Log: (room) => log(room.playback.log, true), Players: players };

export function topBar(room) {
  const names = room.table.match === null ? ["Rules"] : Object.keys(SHEETS);
  const opening = (name) => button(name, () => room.show(name), ".quiet", { key: name });
  return h(
    "header.top",
    {},
    h("a", { href: "./" }, h("img", { src: "client/icon.svg", alt: "Front page" })),
    h("h1", {}, room.game.title),
    h("nav", {}, room.table.match !== null && soundButton(room), names.map(opening)),
  );
}

export function sheet(room) {
  const close = (event) => event.target.closest("dialog").close();
  return (
    room.sheet &&
    h(
      "dialog.sheet",
      {
        key: room.sheet,
        "aria-label": room.sheet,
        mounted: (dialog) => dialog.showModal(),
        onclose: () => room.show(null),
        onclick: (event) => event.target.matches("dialog") && close(event),
      },
      h("header", {}, h("h2", {}, room.sheet), button("Close", close, ".small")),
      h("div.content", { tabindex: 0 }, SHEETS[room.sheet](room)),
    )
  );
}

function rules({ game }) {
  const { paragraphs, house_rules: houseRules, options } = game.leaflet;
  const paragraph = (text) =>
    text.startsWith("- ") ? h("p.item", {}, text.slice(2)) : h("p", {}, text);
  const terms = (title, pairs) =>
    pairs.length > 0 && [
      h("h3", {}, title),
      h(
        "dl",
        {},
        pairs.map(([term, text]) => [h("dt", {}, term), h("dd", {}, capital(text))]),
      ),
    ];
  return [paragraphs.map(paragraph), terms("House rules", houseRules), terms("Options", options)];
}

function players(room) {
  const { table, ownSeat } = room;
  const canAsk = !ownSeat && !room.isTelevision;
  const player = ({ name, bot, here, colour }, number) => {
    const isFree = bot || !here;
    const ask = async () => (await sit(room, number)) && room.show(null);
    return h(
      "li",
      { style: { "--seat": colour } },
      h("i.avatar", { "aria-hidden": "true" }, bot ? "🤖" : [...name][0]),
      h("span.who", {}, h("b", {}, name), h("small", {}, standing(room, number))),
      table.is_host && isFree && botPicker(room, number, "Wait"),
      canAsk && isFree && button("Ask", ask, ".small", { "aria-label": `Ask for ${name}'s seat` }),
    );
  };
  const end = () => confirm("End this match for everyone?") && room.ask("lobby");
  const leave = async () => (await room.ask("stand")) && room.show(null);
  return [
    canAsk && naming(room),
    h("ul.seats", {}, table.seats.map(player)),
    invitation(room),
    h(
      "div.buttons",
      {},
      ownSeat && !ownSeat.bot && button("Let a bot play for me", leave),
      table.is_host && button("End the match", end),
    ),
  ];
}
