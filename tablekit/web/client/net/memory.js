// What this browser remembers: its owner's name, and its token and drafts at each table.

const MOST_TABLES = 50;

/** With storage switched off or full, what is remembered lasts as long as the page. */
const unstored = new Map();

function read(key, otherwise) {
  try {
    return unstored.get(key) ?? JSON.parse(localStorage.getItem(`tablekit.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(`tablekit.${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}

export const ownName = () => read("name", "");
export const rememberName = (name) => write("name", name);

export const isMuted = () => read("muted", false);
export const rememberMuted = (isSo) => write("muted", isSo);

export const hasFourColours = () => read("four-colours", false);
export const rememberFourColours = (isSo) => write("four-colours", isSo);

/** Where a published site was last open, as the query of its address. */
export const lastPlace = (site) => read(`place.${site}`, "");
export const rememberPlace = (site, query) => write(`place.${site}`, query);

/** The tables that this browser has been at, the latest first: `{ code, token, title }`. */
export const knownTables = () => read("tables", []);

export const tokenFor = (code) => knownTables().find((each) => each.code === code)?.token;

export function rememberTable(code, details) {
  const known = knownTables();
  const table = { ...known.find((each) => each.code === code), code, ...details };
  write("tables", [table, ...known.filter((each) => each.code !== code)].slice(0, MOST_TABLES));
}

/** What the host has typed for a game's options at a table, and the server has not accepted. */
export const draftsFor = (code, game) =>
  knownTables().find((each) => each.code === code)?.drafts?.[game] ?? {};

export function rememberDrafts(code, game, drafts) {
  const known = knownTables().find((each) => each.code === code);
  rememberTable(code, { drafts: { ...known?.drafts, [game]: drafts } });
}
