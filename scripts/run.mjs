// Every npm script starts here. This file and setup/ are plain JavaScript because they must run on Node 20.
import { run } from "./setup/commands.mjs";
import { ensureElectron } from "./setup/electron.mjs";
import { ensureNode } from "./setup/node.mjs";
import { ensurePackages } from "./setup/packages.mjs";
import { ensureSystemPackages, systemPackages } from "./setup/system-packages.mjs";
import { ensureTrino } from "./setup/trino.mjs";

const [task = "", ...args] = process.argv.slice(2);
const isLinux = process.platform === "linux";

const build = () => run("node", ["scripts/build.ts"]);

/**
 * On Linux, tests get a private display and keyring, so that they never touch the user's own.
 * @param {string[]} command
 */
function runIsolated(command) {
  if (isLinux) run("sh", ["scripts/with-desktop.sh", ...command]);
  else run(command[0] ?? "", command.slice(1));
}

function prepareTests() {
  ensureSystemPackages([...systemPackages.app, ...systemPackages.tests]);
  ensureElectron();
  run("node", ["scripts/python.ts"]);
  build();
}

/** @type {Record<string, () => void>} */
const tasks = {
  build,
  start() {
    const hasDisplay = !isLinux || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
    if (hasDisplay) {
      ensureSystemPackages(systemPackages.app);
      ensureElectron();
    }
    build();
    run("node", ["dist/cifra.cjs", ...args]);
  },
  test() {
    prepareTests();
    const specs = args.filter((arg) => arg.includes("e2e"));
    const units = args.filter((arg) => !specs.includes(arg));
    if (units.length > 0 || args.length === 0) runIsolated(["vitest", "run", ...units]);
    if (specs.length > 0 || args.length === 0) runIsolated(["playwright", "test", ...specs]);
  },
  trino() {
    ensureTrino();
    build();
    runIsolated(["vitest", "run", "--config", "test/servers/trino.config.ts", ...args]);
  },
  check() {
    run("oxfmt", ["--check"]);
    run("oxlint", ["--deny-warnings"]);
    run("tsc", []);
    run("knip", []);
    run("node", ["scripts/tool-reference.ts", "check"]);
    run("node", ["scripts/python.ts", "check"]);
  },
  format() {
    run("oxfmt", args);
    run("node", ["scripts/tool-reference.ts"]);
    run("node", ["scripts/python.ts", "format"]);
  },
  package() {
    ensureElectron();
    build();
    run("node", ["scripts/package.ts", ...args]);
  },
  screens() {
    prepareTests();
    runIsolated(["node", "scripts/screens.ts", ...args]);
  },
  bench() {
    build();
    const [name = "doors", ...options] = args;
    run("node", [`test/bench/${name}.ts`, ...options]);
  },
};

// npm runs "prepare" for an install from git or `npm pack`, and also inside the install that set-up itself starts.
if (task === "prepare" && process.env.CIFRA_SETTING_UP) process.exit(0);
process.env.CIFRA_SETTING_UP = "1";
// Those of a global install would send set-up's own installs to the wrong place.
for (const setting of ["global", "prefix", "omit", "dry_run"]) delete process.env[`npm_config_${setting}`];

const chosen = tasks[task === "prepare" ? "build" : task];
if (!chosen) throw new Error(`Unknown task "${task}". The tasks are: ${Object.keys(tasks).join(", ")}.`);
ensureNode();
ensurePackages();
chosen();
