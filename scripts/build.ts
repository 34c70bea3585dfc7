import { chmodSync, globSync, rmSync } from "node:fs";
import path from "node:path";
import * as esbuild from "esbuild";
import * as vite from "vite";
import manifest from "../package.json" with { type: "json" };

const workers = globSync("src-main/**/*.worker.ts").map((file) => ({ in: file, out: path.basename(file, ".ts") }));

// Zod's index holds its messages in every language, which a bundler cannot drop, and which each start would parse.
const englishZod: esbuild.Plugin = {
  name: "english-zod",
  setup: (build) =>
    build.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({
      contents: 'export { default as en } from "./en.js";',
    })),
};

rmSync("dist", { recursive: true, force: true });
await Promise.all([
  esbuild.build({
    entryPoints: [
      { in: "src-main/cli/main.ts", out: "cli" },
      { in: "src-main/desktop/main.ts", out: "desktop" },
      ...workers,
    ],
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    // The command line and the bridge start on whichever Node the user has.
    target: "node20",
    // "dependencies" lists the packages that cannot be bundled; everything else is a development dependency.
    external: ["electron", ...Object.keys(manifest.dependencies)],
    // Its default build loads its own files in a way that a bundler cannot follow.
    alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
    // Bundled CommonJS packages still call require for Node's own modules.
    banner: {
      js: 'import{createRequire as __requireFrom}from"node:module";const require=__requireFrom(import.meta.url);',
    },
    plugins: [englishZod],
    minifyWhitespace: true,
    minifySyntax: true,
    logLevel: "warning",
  }),
  esbuild.build({ entryPoints: ["src-main/cli/bin.cts"], outfile: manifest.bin.cifra, platform: "node" }),
  esbuild.build({ entryPoints: ["src-main/desktop/preload.cts"], outfile: "dist/preload.cjs", platform: "node" }),
  esbuild.build({
    entryPoints: { "chat-app": "src-renderer/chat-app/main.tsx", viewer: "src-renderer/dashboards/viewer.tsx" },
    outdir: "dist",
    bundle: true,
    minify: true,
    logLevel: "warning",
  }),
  vite.build(),
]);
chmodSync(manifest.bin.cifra, 0o755);
