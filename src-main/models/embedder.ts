import { Problem } from "../shared/problem.ts";
import { ModelProcess } from "./model-process.ts";

/** Turns a text into a vector of length 1, so that the dot product of two says how alike their meanings are. */
export interface Embedder {
  embed(text: string, signal: AbortSignal): Promise<Float32Array>;
  stop(): void;
}

export function localEmbedder(file: string): Embedder {
  const child = new ModelProcess<string, { vector: number[] }>("embedder", file);
  return {
    async embed(text, signal) {
      const output = await child.ask(text, signal);
      if ("error" in output) throw new Problem("model-failed", `The search model failed: ${output.error}`);
      const length = Math.hypot(...output.vector) || 1;
      return Float32Array.from(output.vector, (part) => part / length);
    },
    stop: () => child.stop(),
  };
}
