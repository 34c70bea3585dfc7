import { getLlama, LlamaLogLevel } from "node-llama-cpp";
import { messageOf } from "../shared/problem.ts";

const maxTokens = 96;

let loading: ReturnType<typeof load> | undefined;

async function load() {
  const llama = await getLlama({ build: "never", gpu: false, logLevel: LlamaLogLevel.error });
  const model = await llama.loadModel({ modelPath: process.argv[2] ?? "" });
  // The texts are short, and more threads would only wait for each other while queries run.
  return { model, context: await model.createEmbeddingContext({ contextSize: 2 * maxTokens, threads: 1 }) };
}

async function embed(text: string): Promise<{ vector: readonly number[] }> {
  loading ??= load();
  const { model, context } = await loading;
  // The library leaves the opening token out for some vocabularies, and without it all texts embed alike.
  const { bos, shouldPrependBosToken } = model.tokens;
  const opening = shouldPrependBosToken && bos !== null ? [bos] : [];
  const { vector } = await context.getEmbeddingFor([...opening, ...model.tokenize(text).slice(0, maxTokens)]);
  return { vector };
}

process.on("message", ({ request }: { request?: string }) => {
  if (request === undefined) return;
  void embed(request)
    .catch((error: unknown) => ({ error: messageOf(error) }))
    .then((output) => process.send?.(output));
});
process.on("disconnect", () => process.exit());
