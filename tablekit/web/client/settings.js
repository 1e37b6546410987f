// The host's form: the game, the seats, the options and the house rules. Each change is sent at
// once, and the server says what is wrong with it.

import { capital, h } from "./dom.js";

/** The latest change that is on its way, and the options as they will be if it is accepted. */
let pending = null;

/** Whether the last change went through. Tapping Start is often what ends the typing of one. */
export async function settled() {
  return pending ? pending.answer : true;
}

export function settings(room) {
  const { game, games, table } = room;
  const packs = game.options.filter((option) => option.kind === "words");
  const others = game.options.filter((option) => option.kind !== "words");
  const titles = games.map(({ name, title }) => [name, title]);
  const counts = game.seats.map((count) => [count, count]);
  const pickGame = (name) => change(room, { game: name });
  const pickSeats = (count) => change(room, { seats: Number(count) });
  return h(
    "section.paper.settings",
    { key: game.name, "aria-label": "Settings" },
    games.length > 1 && row("Game", "", select(titles, game.name, pickGame)),
    counts.length > 1 && row("Seats", "", select(counts, table.seats.length, pickSeats)),
    game.house_rules.map((rule) => houseRule(room, rule)),
    packs.map((option) => pack(room, option)),
    others.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Options"),
        others.map((option) => field(room, option)),
      ),
  );
}

async function change(room, fields) {
  const mine = (pending = { options: fields.options, answer: room.ask("set_up", fields) });
  await mine.answer;
  if (pending === mine) pending = null;
}

/** Set one option, or with undefined go back to the usual. */
function setOption(room, name, value) {
  change(room, { options: { ...(pending?.options ?? room.table.options), [name]: value } });
}

function row(label, help, control) {
  const words = h("span", {}, h("b", {}, capital(label)), help && h("small", {}, capital(help)));
  return h("label.setting", { key: label }, words, control);
}

function select(choices, value, pick) {
  const options = choices.map(([each, label]) => h("option", { value: String(each) }, label));
  return h("select", { value: String(value), onchange: (e) => pick(e.target.value) }, options);
}

function checkbox(checked, set) {
  return h("input", { type: "checkbox", checked, onchange: (event) => set(event.target.checked) });
}

function houseRule(room, { name, summary, on }) {
  const set = (isOn) => {
    const wanted = room.game.house_rules.filter((each) => (each.name === name ? isOn : each.on));
    change(room, { house_rules: wanted.map((each) => each.name) });
  };
  return row(name.replaceAll("-", " "), summary, checkbox(on, set));
}

function field(room, { name, label, help, kind, choices, several, optional, value, usual }) {
  const set = (given) => setOption(room, name, given);
  if (kind === "bool" && !several) return row(label, help, checkbox(Boolean(value), set));
  if (kind === "choice" && !several) {
    const listed = [...(optional ? [["", "none"]] : []), ...choices.map((each) => [each, each])];
    return row(label, help, select(listed, value ?? "", set));
  }
  const props = {
    type: several ? "text" : "number",
    step: kind === "float" && "any",
    value: String(value ?? ""),
    placeholder: String(usual ?? "any"),
    onchange: (event) => set(event.target.value.trim() || (optional ? null : undefined)),
  };
  return row(label, help, h("input", props));
}

/** People's own words, such as the evening's topics. */
function pack(room, { name, label, value, usual }) {
  const onchange = (event) => {
    const lines = event.target.value.split("\n").filter((line) => line.trim());
    setOption(room, name, lines.length ? lines.map((line) => line.trim()) : undefined);
  };
  const typed = room.table.options?.[name] ?? [];
  const otherwise = usual ? `the server's ${usual}` : "the game's own";
  return h(
    "details",
    { key: name },
    h("summary", {}, `Your own ${label}`, value > 0 && h("small", {}, value)),
    h("textarea", {
      "aria-label": `Your own ${label}`,
      rows: 5,
      placeholder: `One on each line. Leave it empty for ${otherwise}.`,
      value: typed.join("\n"),
      onchange,
    }),
  );
}
