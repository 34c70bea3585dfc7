import { readFileSync } from "node:fs";

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export async function timed(work: () => unknown): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** The median of each measurement, taken in turns so that the machine's noise falls on all alike. */
export async function interleaved(
  rounds: number,
  measurements: ((round: number) => Promise<number>)[],
): Promise<number[]> {
  const warmUps = Math.ceil(rounds / 10);
  const samples = measurements.map((): number[] => []);
  for (let round = 0; round < warmUps + rounds; round++) {
    for (const [index, measure] of measurements.entries()) samples[index]?.push(await measure(round));
  }
  return samples.map((values) => median(values.slice(warmUps)));
}

export function reportRatio(name: string, [ours = 0, baseline = 0]: number[], maxRatio: number, unit = "ms"): void {
  const ratio = ours / baseline;
  const verdict = `target ${maxRatio}×: ${ratio <= maxRatio ? "met" : "MISSED"}`;
  console.log(`${name}: ${ours.toFixed(2)} ${unit} against ${baseline.toFixed(2)}, ${ratio.toFixed(2)}× (${verdict})`);
}

export function reportLimit(name: string, value: number, limit: number, unit: string): void {
  console.log(`${name}: ${value.toFixed(1)} ${unit} (target under ${limit}: ${value < limit ? "met" : "MISSED"})`);
}

/** Linux only. */
export function residentMib(pid: number): number {
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}
