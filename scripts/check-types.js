// Runs `tsc --checkJs`. It cannot skip a file that a checked one imports, so what it says of the
// unchecked files is dropped here.

import { spawnSync } from "node:child_process";
import { unchecked } from "./unchecked.js";

const command = ["node_modules/typescript/bin/tsc", "--pretty", "false", ...process.argv.slice(2)];
const tsc = spawnSync(process.execPath, command, { encoding: "utf8", maxBuffer: Infinity });
// An error begins at the margin with its file, and its details are indented.
const errors = tsc.stdout.split(/^(?=\S)/m).filter(Boolean);
const ours = errors.filter((error) => !unchecked.some((file) => error.startsWith(`${file}(`)));
const hasCrashed = tsc.status !== 0 && (errors.length === 0 || tsc.stderr !== "");

process.stdout.write(ours.join(""));
process.stderr.write(tsc.stderr);
process.exitCode = ours.length > 0 || hasCrashed ? 1 : 0;
