// A published table before a match. Each seat is for a bot, or for a person at this device.

import { button, buttons, h, select } from "../../client/dom.js";
import { botChoices, lobbyOf, seats } from "../../client/lobby/lobby.js";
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
  const tip = people > 1 && h("p.summary", {}, "Pass the device round: cards are covered in between.");
  const foot = buttons(button(label, start, ".primary"));
  return lobbyOf(room.game, [seats(room, seat), tip], settings(room), foot);
}

/**
 * @param {SiteRoom} room
 * @param {{number: number, name: string, bot: string?, held: boolean, colour: string}} seat
 */
function seat(room, { number, name, bot, held, colour }) {
  const choices = [[PERSON, "Person"], ...botChoices(room.game, null)];
  const player = held ? PERSON : (bot ?? room.game.default_bot);
  const pick = (/** @type {string} */ value) =>
    value === PERSON ? sit(room, number, unusedName(room)) : giveToBot(room, number, value);
  return h(
    "li.abreast",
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
    select(choices, player, pick, { "aria-label": `Player for seat ${number + 1}` }),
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
