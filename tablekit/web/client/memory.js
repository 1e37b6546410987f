// What this browser remembers: its owner's name, and its token at each table.

const MOST_TABLES = 50;

function read(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`tablekit.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

function write(key, value) {
  try {
    localStorage.setItem(`tablekit.${key}`, JSON.stringify(value));
  } catch {
    // With storage switched off, a seat lasts as long as the page.
  }
}

export const ownName = () => read("name", "");
export const rememberName = (name) => write("name", name);

export const isMuted = () => read("muted", false);
export const rememberMuted = (isSo) => write("muted", isSo);

/** The tables that this browser has been at, the latest first: `{ code, token, title }`. */
export const knownTables = () => read("tables", []);

export const tokenFor = (code) => knownTables().find((each) => each.code === code)?.token;

export function rememberTable(code, details) {
  const known = knownTables();
  const table = { ...known.find((each) => each.code === code), code, ...details };
  write("tables", [table, ...known.filter((each) => each.code !== code)].slice(0, MOST_TABLES));
}
