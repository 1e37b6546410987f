// A published table before a match. Each seat is for a bot, or for a person at this device.

import { button, h } from "../../client/dom.js";
import { seats } from "../../client/lobby/lobby.js";
import { settings, settled } from "../../client/lobby/settings.js";
import { rememberName } from "../../client/net/memory.js";
import { toast } from "../../client/voice.js";

/** @typedef {import("./room.js").SiteRoom} SiteRoom */
/** @typedef {{target: HTMLInputElement}} Change */

const PERSON = "a person";

/** @param {SiteRoom} room */
export function lobby(room) {
  const people = room.device.seated.length;
  const label = people ? "Start" : "Start, and watch the bots";
  const start = async () => (await settled(room)) && room.ask("start");
  return h(
    "main.lobby",
    {},
    h(
      "div.board",
      {},
      h(
        "div.column",
        {},
        h("p.summary", {}, room.game.summary),
        seats(room, seat),
        people > 1 && h("p.summary", {}, "Pass the device round: cards are covered in between."),
      ),
      h("div.column", {}, settings(room)),
    ),
    h("section.action-bar", {}, h("div.buttons", {}, button(label, start, ".primary"))),
  );
}

/**
 * @param {SiteRoom} room
 * @param {{number: number, name: string, bot: string?, held: boolean, colour: string}} seat
 */
function seat(room, { number, name, bot, held, colour }) {
  /** @type {{bots: string[], default_bot: string}} */
  const { bots, default_bot: usual } = room.game;
  const choices = [...new Set([...bots, usual])].map((each) => [each, `Bot: ${each}`]);
  return h(
    "li",
    { key: number, class: { vacant: !held }, style: { "--seat": colour } },
    h("i.avatar", { "aria-hidden": "true" }, held ? [...name][0] : "🤖"),
    held &&
      h("input.own-name", {
        "aria-label": `Name for seat ${number + 1}`,
        value: name,
        maxlength: 30,
        onfocus: (/** @type {Change} */ { target }) => target.select(),
        onchange: (/** @type {Change} */ { target }) => sit(room, number, target.value),
      }),
    h(
      "select",
      {
        "aria-label": `Player for seat ${number + 1}`,
        value: held ? PERSON : (bot ?? usual),
        onchange: (/** @type {Change} */ { target: { value } }) =>
          value === PERSON ? sit(room, number, unusedName(room)) : giveToBot(room, number, value),
      },
      [[PERSON, "Person"], ...choices].map(([value, label]) => h("option", { value }, label)),
    ),
  );
}

/** @type {(room: SiteRoom, seat: number) => SiteRoom["device"]["people"][0] | undefined} */
const personIn = (room, seat) => room.device.people.find(({ table }) => table?.seat === seat);

/** @param {SiteRoom} room */
function unusedName(room) {
  const names = room.device.seated.map(({ seat }) => seat?.name.toLowerCase());
  let number = names.length + 1;
  while (names.includes(`player ${number}`)) number += 1;
  return `Player ${number}`;
}

/** @type {(room: SiteRoom, seat: number, name: string) => Promise<void>} */
async function sit(room, seat, name) {
  const person = personIn(room, seat) ?? (await room.device.newcomer());
  const { reason } = await person.connection.ask({ type: "sit", name, seat });
  if (reason) toast(reason);
  else if (person === room.device.people[0]) rememberName(name);
}

/** @type {(room: SiteRoom, seat: number, bot: string) => Promise<void>} */
async function giveToBot(room, seat, bot) {
  await personIn(room, seat)?.connection.ask({ type: "stand" });
  await room.ask("give", { seat, bot });
}
