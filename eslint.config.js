import js from "@eslint/js";
import globals from "globals";
import { unchecked } from "./scripts/unchecked.js";

export default [
  { ignores: [".venv*/", "build/", "dist/", ...unchecked] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tablekit/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["*.js", "scripts/**", "tests/**"], languageOptions: { globals: globals.node } },
];
