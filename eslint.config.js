import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  { files: ["assets/page/*.js"], languageOptions: { globals: globals.browser } },
  // The oldest webviews that the table runs in parse nothing newer.
  { files: ["assets/app/*.js"], languageOptions: { ecmaVersion: 2021, globals: globals.browser } },
  // The tests run in Node, and hand some of their functions to the browser.
  { files: ["tests/browser/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
