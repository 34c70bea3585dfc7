// The app against an empty Electron app: launch, memory in the tray and idle CPU. Linux only, and it needs a display:
//   sh scripts/with-desktop.sh npm run bench -- desktop [rounds]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { electronPath } from "../../src-main/cli/runtimes.ts";
import { installedPath } from "../../src-main/installation.ts";
import { bin, cpuMs, installedCifra } from "../support/installed.ts";
import { interleaved, reportRatio } from "./measure.ts";

const rounds = Number(process.argv[2] ?? 7);
const [settleMs, idleMs] = [8000, 5000];
const cifra = installedCifra();

/** Usable means that a frame with the ask box in it has been drawn. */
async function launch(main: string) {
  const flags = process.getuid?.() === 0 ? ["--no-sandbox"] : [];
  const startedAt = performance.now();
  const app = spawn(electronPath() ?? "", [...flags, installedPath("test/bench/desktop-probe.cjs")], {
    env: { ...cifra.env, BENCH_MAIN: main },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(app, "exit");
  for await (const line of createInterface({ input: app.stdout })) {
    if (line !== "usable") continue;
    return { app, launchMs: performance.now() - startedAt, quit: () => app.kill() && exited };
  }
  throw new Error("The app ended before its window was usable.");
}

async function launchMs(main: string): Promise<number> {
  const launched = await launch(main);
  await sleep(500);
  await launched.quit();
  return launched.launchMs;
}

function familyOf(pid: number): number[] {
  const children = globSync(`/proc/${pid}/task/*/children`).flatMap(
    (file) => readFileSync(file, "utf8").match(/\d+/g) ?? [],
  );
  return [pid, ...children.map(Number).flatMap(familyOf)];
}

/** The proportional set size, which counts once the pages that Electron's processes share. */
function proportionalMib(pid: number): number {
  return Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1]) / 1024;
}

async function inTray(main: string) {
  const { app, quit } = await launch(main);
  try {
    if (main && (await cifra.json("ask", "revenue by month")).status !== "completed")
      throw new Error("No answer came.");
    app.kill("SIGUSR2");
    await sleep(settleMs);
    const family = familyOf(app.pid ?? 0);
    const total = (measure: (pid: number) => number) => family.reduce((sum, pid) => sum + measure(pid), 0);
    const before = total(cpuMs);
    await sleep(idleMs);
    return { mib: total(proportionalMib), idleCpuMs: total(cpuMs) - before };
  } finally {
    await quit();
  }
}

try {
  await cifra.run("sample");
  await cifra.run("stop");
  const first = await launch(bin);
  await sleep(4000);
  await first.quit();
  console.log(`The very first launch, which fills the caches: ${first.launchMs.toFixed(0)} ms`);
  reportRatio("Launch to a usable window", await interleaved(rounds, [() => launchMs(bin), () => launchMs("")]), 1.5);
  const [ours, empty] = [await inTray(bin), await inTray("")];
  reportRatio("Memory in the tray, after a question", [ours.mib, empty.mib], 1.25, "MiB");
  console.log(`CPU over ${idleMs / 1000} s in the tray: ${ours.idleCpuMs} ms against ${empty.idleCpuMs}`);
} finally {
  await cifra.close();
}
