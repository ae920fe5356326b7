import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": ["error", { destructuring: "all" }], "no-implied-eval": "error" },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
