// The files that ESLint and tsc leave alone, as paths from the project's root.

import { readFileSync } from "node:fs";

export const unchecked = readFileSync(new URL("unchecked-js.txt", import.meta.url), "utf8")
  .split(/\r?\n/)
  .filter((line) => line && !line.startsWith("#"));
