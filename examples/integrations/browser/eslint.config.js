import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["pkg"] },
  js.configs.recommended,
  { files: ["main.js"], languageOptions: { globals: globals.browser } },
  { files: ["*.test.js"], languageOptions: { globals: globals.node } },
];
