import js from "@eslint/js";
import globals from "globals";

const rules = ["array-callback-return", "eqeqeq", "no-eval", "no-shadow", "no-var", "prefer-const"];

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      ...Object.fromEntries(rules.map((rule) => [rule, "error"])),
      // Players' names and comments must never be parsed as HTML.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
