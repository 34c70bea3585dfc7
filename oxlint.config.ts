import { defineConfig } from "oxlint";

/** The folders of src-main. A folder may import only from the rows below its own. */
const layers = [
  ["desktop"],
  ["cli"],
  ["owner"],
  ["mcp"],
  ["api"],
  ["auth"],
  ["operations"],
  ["analyst"],
  ["smartbooks"],
  ["plugins"],
  ["threads"],
  ["query"],
  ["catalog"],
  ["sources"],
  ["python", "models"],
  ["engine"],
  ["store", "secrets"],
  ["shared"],
];

const electron = { regex: "^electron(-|/|$)", message: "Only desktop/ imports Electron." };
const node = { regex: "^node:", message: "This code also runs in the sandboxed window." };
const windowCode = { regex: "^react|src-renderer", message: "The main process does not import the window's code." };

function restrictionsFor(folder: string, row: number) {
  const forbidden = layers
    .slice(0, row + 1)
    .flat()
    .filter((other) => other !== folder);
  const upward = { regex: `^(\\.\\./)+(${forbidden.join("|")})/`, message: "Imports point down the list of layers." };
  return [
    windowCode,
    ...(forbidden.length > 0 ? [upward] : []),
    ...(folder === "desktop" ? [] : [electron]),
    ...(folder === "shared" ? [node] : []),
  ];
}

const mainCode = {
  group: ["**/src-main/**", "!**/src-main/shared/**"],
  allowTypeImports: true,
  message: "The window takes only types and shared/ from the main process.",
};

export default defineConfig({
  plugins: ["typescript", "unicorn", "oxc", "import", "react", "jsx-a11y"],
  options: { typeAware: true },
  categories: { correctness: "error" },
  ignorePatterns: ["test/fixtures/**"],
  rules: {
    eqeqeq: "error",
    "prefer-const": "error",
    "import/no-cycle": "error",
    "react/rules-of-hooks": "error",
    // Only matters with the React compiler, which is not used.
    "react/incompatible-library": "off",
    // `void` is how a callback says that it returns nothing.
    "typescript/no-meaningless-void-operator": "off",
    "typescript/no-explicit-any": "error",
    "typescript/no-misused-promises": ["error", { checksVoidReturn: { attributes: false } }],
    "typescript/no-unnecessary-type-assertion": "error",
    "typescript/only-throw-error": "error",
    "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
  },
  overrides: [
    ...layers.flatMap((folders, row) =>
      folders.map((folder) => ({
        files: [`src-main/${folder}/**`],
        rules: { "no-restricted-imports": ["error", { patterns: restrictionsFor(folder, row) }] as ["error", object] },
      })),
    ),
    {
      files: ["src-renderer/**"],
      rules: { "no-restricted-imports": ["error", { patterns: [electron, node, mainCode] }] },
    },
    { files: ["test/**"], rules: { "typescript/no-explicit-any": "off" } },
  ],
});
