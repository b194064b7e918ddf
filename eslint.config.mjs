// For the script of the analysis page. The type checker covers what these rules leave out.
const rules = [
  "array-callback-return",
  "consistent-return",
  "eqeqeq",
  "no-eval",
  "no-shadow",
  "no-undef",
  "no-unreachable",
  "no-unused-vars",
  "no-var",
  "prefer-const",
];

export default [
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: { document: "readonly", window: "readonly" } },
    rules: {
      ...Object.fromEntries(rules.map((rule) => [rule, "error"])),
      // Players' names and comments must never be parsed as HTML.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
];
