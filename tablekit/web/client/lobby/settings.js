// The host's form: the game, the seats, the options and the house rules. Each change is sent at
// once, and the server says what is wrong with it.

import { button, capital, h, select } from "../dom.js";
import { draftsFor, rememberDrafts } from "../net/memory.js";

const SERIES = [3, 5, 7];
const CLOCKS = [15, 30, 60, 120, 300];
const BULLET = /^(?:[-*•–]|\d{1,6}[.)])\s+/;

/** The answer to the latest change. */
let pending = true;

/** Whether the server has taken all that is in the form. What it refused is refused again. */
export async function settled(room) {
  const wasTaken = await pending;
  for (const { name } of addable(room)) if (!(await add(room, name))) return false;
  return Object.keys(drafts(room)).length ? send(room) : wasTaken;
}

export function settings(room) {
  const { game, games, table } = room;
  // The host brings a list only for a seat that a bot will play.
  const packs = game.options.filter(
    ({ kind, seat }) => kind === "words" && (seat === null || table.seats[seat]?.held === false),
  );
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
    seriesSetting(room),
    duringPlay(room),
    game.house_rules.map((rule) => houseRule(room, rule)),
    ownLists(room).map((option) => additions(room, option)),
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

/** What the host has chosen, as a guest sees it, and the packs that a guest can add to. */
export function terms(room) {
  const { game, table } = room;
  const chosen = [
    table.series && `Best of ${table.series.best_of}`,
    table.move_seconds && `${inWords(table.move_seconds)} for a move`,
    !table.hints && "no hints",
    ...game.house_rules.filter(({ on }) => on).map(({ name }) => name.replaceAll("-", " ")),
  ].filter(Boolean);
  const packs = addable(room);
  return (
    chosen.length + packs.length > 0 &&
    h(
      "section.paper.settings",
      { "aria-label": "Settings" },
      chosen.length > 0 && h("p.setting.abreast", {}, h("b", {}, chosen.map(capital).join(" · "))),
      packs.map((option) => additions(room, option)),
    )
  );
}

const ownLists = ({ game, table }) =>
  game.options.filter(({ seat }) => seat !== null && seat === table.seat);

const addable = (room) => [
  ...ownLists(room),
  ...room.game.options.filter(({ pooled }) => pooled && room.ownSeat),
];

/** What has been typed for each of those, and the server has not taken. */
const unsaved = (room) => draftsFor(room.code, `${room.game.name} added`);

function noteUnsaved(room, name, text) {
  rememberDrafts(room.code, `${room.game.name} added`, { ...unsaved(room), [name]: text });
  room.draw();
}

async function add(room, name) {
  const text = unsaved(room)[name];
  if (text === undefined) return true;
  const isTaken = await room.ask("add", { option: name, words: listIn(text) ?? [] });
  if (isTaken && unsaved(room)[name] === text) noteUnsaved(room, name, undefined);
  return isTaken;
}

function additions(room, { name, label, help, pooled, example }) {
  const title = pooled ? `Add ${label}` : `Bring your own ${help}`;
  const { own = [], count = 0 } = room.table.added[name] ?? {};
  const typed = unsaved(room)[name];
  const state = typed === undefined ? pooled && count > 0 && `${count} added` : "not saved, so not used";
  const props = {
    value: typed ?? own.join("\n"),
    oninput: ({ target }) => noteUnsaved(room, name, target.value),
    onchange: () => add(room, name),
    rows: pooled ? 4 : 8,
    placeholder: ["One on each line. Nobody else sees them.", ...(example ?? [])].join("\n"),
  };
  // A tap on it takes the focus from the field, which sends what is there.
  const save = button(own.length && typed === undefined ? `${own.length} saved` : "Save", ({ target }) => target.focus(), ".small");
  return listField(name, typed !== undefined, [`${title} in secret`, state], { ...props, "aria-label": title }, save);
}

function listField(name, isOpen, [title, ...notes], props, save) {
  const summary = h("summary", {}, title, notes.map((note) => note && h("small", {}, note)));
  return h("details", { key: name, mounted: (details) => (details.open = isOpen) }, summary, h("textarea", props), save);
}

const inWords = (time) => (time % 60 ? `${time} seconds` : `${time / 60} min`);

/** What the host can change during a match too. */
export function duringPlay(room) {
  const pick = (allowed) => room.ask("set_hints", { allowed: allowed === "on" });
  const choices = [["on", "Allowed"], ["off", "Off"]];
  const hints = select(choices, room.table.hints ? "on" : "off", pick);
  return [clockSetting(room), row("Hints", room.table.hints && "everyone is told who asks", hints)];
}

function clockSetting(room) {
  const now = room.table.move_seconds;
  const times = withOwn(CLOCKS, now).map((time) => [time, inWords(time)]);
  const pick = (time) => room.ask("set_clock", { seconds: Number(time) || null });
  const control = select([["", "No limit"], ...times], now ?? "", pick);
  return row("Time for a move", now && "after that, a bot moves", control);
}

function seriesSetting(room) {
  const now = room.table.series?.best_of;
  const lengths = withOwn(SERIES, now).map((length) => [length, `Best of ${length}`]);
  const pick = (length) => change(room, { best_of: Number(length) || null });
  return row("Matches", "", select([["", "One"], ...lengths], now ?? "", pick));
}

const withOwn = (usual, own) => (!own || usual.includes(own) ? usual : [...usual, own]);

async function change(room, fields) {
  const mine = (pending = room.ask("set_up", fields));
  const isTaken = await mine;
  if (pending === mine) pending = true;
  return isTaken;
}

/** Options as they are typed: each one's `text`, and its `value`, or none for the usual. */
const drafts = (room) => draftsFor(room.code, room.game.name);

function note(room, name, draft) {
  rememberDrafts(room.code, room.game.name, { ...drafts(room), [name]: draft });
}

async function send(room) {
  const [game, sent] = [room.game.name, drafts(room)];
  const known = room.game.options.filter(({ name }) => name in sent);
  const values = Object.fromEntries(known.map(({ name }) => [name, sent[name].value]));
  const isTaken = await change(room, { options: { ...room.table.options, ...values } });
  // What was only picked goes back as it was. What was typed stays, to be put right.
  const isLeft = ([name, draft]) =>
    JSON.stringify(draft) !== JSON.stringify(sent[name]) || (!isTaken && "text" in draft);
  const left = Object.entries(draftsFor(room.code, game)).filter(isLeft);
  rememberDrafts(room.code, game, Object.fromEntries(left));
  room.draw();
  return isTaken;
}

/** The props of a field that is typed in. `read` gives the value that some text stands for. */
function typing(room, name, accepted, read) {
  const oninput = ({ target: { value: text } }) => note(room, name, { text, value: read(text) });
  return { value: drafts(room)[name]?.text ?? accepted, oninput, onchange: () => send(room) };
}

function row(label, help, control) {
  const words = h("span", {}, h("b", {}, capital(label)), help && h("small", {}, capital(help)));
  return h("label.setting.abreast", { key: label }, words, control);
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
  const set = (given) => {
    note(room, name, { value: given });
    send(room);
  };
  if (kind === "bool" && !several) return row(label, help, checkbox(Boolean(value), set));
  if (kind === "choice" && !several) {
    const listed = [...(optional ? [["", "none"]] : []), ...choices.map((each) => [each, each])];
    return row(label, help, select(listed, value ?? "", set));
  }
  const props = {
    type: several ? "text" : "number",
    step: kind === "float" && "any",
    placeholder: String(usual ?? "any"),
    ...typing(room, name, String(value ?? ""), (t) => t.trim() || (optional ? null : undefined)),
  };
  return row(label, help, h("input", props));
}

/** People's own words, such as the evening's topics. */
function pack(room, { name, label, help, seat, value, usual }) {
  const title = seat === null ? `Your own ${label}` : `The ${help} of a bot in seat ${seat + 1}`;
  const props = typing(room, name, (room.table.options?.[name] ?? []).join("\n"), listIn);
  const { count } = room.table.added[name] ?? {};
  const otherwise = usual ? `the server's ${usual}` : "the game's own";
  const summary = [title, value > 0 && value, seat === null && count && `${count} from the others`];
  const placeholder = `One on each line. Leave it empty for ${otherwise}.`;
  return listField(name, props.value !== "", summary, { "aria-label": title, rows: 5, placeholder, ...props });
}

/** The items of a list, without the numbers or bullets that it was pasted with. */
function listIn(text) {
  const lines = text.split("\n").flatMap((line) => line.trim() || []);
  const isMarked = lines.filter((line) => BULLET.test(line)).length > lines.length / 2;
  if (!lines.length) return undefined;
  return isMarked ? lines.map((line) => line.replace(BULLET, "")) : lines;
}
