import js from "@eslint/js";

export default [
  { ignores: ["**/dagre/", ".venv/", "build/"] },
  {
    files: ["irgitdiff/render/html/assets/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "prefer-const": "error",
      // The files share one scope, which tsc sees whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
