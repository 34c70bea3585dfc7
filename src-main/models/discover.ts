import os from "node:os";
import { z } from "zod";

/** Apache 2.0, and trained for tool calls. Each needs about twice its size in free memory. */
const builtInModels = [
  { minMemoryGb: 30, model: "hf:Qwen/Qwen3-8B-GGUF:Q4_K_M", downloadGb: 5 },
  { minMemoryGb: 7, model: "hf:Qwen/Qwen3-4B-GGUF:Q4_K_M", downloadGb: 2.5 },
  { minMemoryGb: 0, model: "hf:Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF:Q4_K_M", downloadGb: 1.1 },
] as const;

export function builtInModelFor(memoryBytes = os.totalmem()): { model: string; downloadGb: number } {
  return builtInModels.find(({ minMemoryGb }) => memoryBytes >= minMemoryGb * 2 ** 30) ?? builtInModels[2];
}

export interface RunningModel {
  server: string;
  /** As in CIFRA_MODEL. */
  model: string;
  url: string;
}

const Listing = z.object({ data: z.array(z.object({ id: z.string() })) });
const timeoutMs = 1500;

/** The chat models of an Ollama or LM Studio that runs on this computer. One that does not answer is not running. */
export async function findRunningModels(env: NodeJS.ProcessEnv): Promise<RunningModel[]> {
  const servers = [
    { server: "Ollama", provider: "ollama", host: env.OLLAMA_HOST || "127.0.0.1:11434" },
    { server: "LM Studio", provider: "compatible", host: env.LMSTUDIO_HOST || "127.0.0.1:1234" },
  ];
  const found = servers.map(async ({ server, provider, host }) => {
    const url = new URL("/v1", host.includes("://") ? host : `http://${host}`).href;
    const { data } = Listing.parse(
      await (await fetch(`${url}/models`, { signal: AbortSignal.timeout(timeoutMs) })).json(),
    );
    return data
      .filter(({ id }) => !id.includes("embed"))
      .map(({ id }) => ({ server, model: `${provider}:${id}`, url }));
  });
  return (await Promise.allSettled(found)).flatMap((result) => (result.status === "fulfilled" ? result.value : []));
}
