import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // School tablets are kept for years.
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-restricted-properties": [
        "error",
        { object: "crypto", property: "randomUUID", message: "A classroom's plain HTTP does not have it." },
      ],
    },
  },
];
