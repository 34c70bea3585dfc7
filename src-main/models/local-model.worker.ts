import { type ChatHistoryItem, type GbnfJsonOneOfSchema, getLlama, LlamaChat, LlamaLogLevel } from "node-llama-cpp";
import { messageOf } from "../shared/problem.ts";
import type { FromLocalModel, LocalRequest, ToLocalModel } from "./local-protocol.ts";

const maxContextTokens = 16_384;

let loading: ReturnType<typeof load> | undefined;
let stopper = new AbortController();

async function load() {
  const llama = await getLlama({ build: "never", logLevel: LlamaLogLevel.error });
  const model = await llama.loadModel({ modelPath: process.argv[2] ?? "" });
  // One core is left for queries and the window: llama.cpp slows to a crawl when its threads have to share.
  const threads = Math.max(1, llama.cpuMathCores - 1);
  const context = await model.createContext({ contextSize: { max: maxContextTokens }, threads });
  // One sequence for all calls: it keeps the tokens that the next prompt starts with, and evaluates only the rest.
  return { llama, chat: new LlamaChat({ contextSequence: context.getSequence() }) };
}

async function generate(
  { instructions, turns, schema, maxTokens, sampling }: LocalRequest,
  signal: AbortSignal,
): Promise<FromLocalModel> {
  loading ??= load();
  const { llama, chat } = await loading;
  const history: ChatHistoryItem[] = [
    { type: "system", text: instructions },
    ...turns.map(({ role, text }): ChatHistoryItem =>
      role === "user" ? { type: "user", text } : { type: "model", response: [text] },
    ),
    { type: "model", response: [] },
  ];
  const before = chat.sequence.tokenMeter.getState();
  const grammar = schema && (await llama.createGrammarForJsonSchema(schema as GbnfJsonOneOfSchema));
  const { response } = await chat.generateResponse(history, {
    grammar,
    signal,
    maxTokens,
    ...sampling,
    budgets: { thoughtTokens: 0 },
  });
  const used = chat.sequence.tokenMeter.diff(before);
  return { text: response, inputTokens: used.usedInputTokens, outputTokens: used.usedOutputTokens };
}

process.on("message", (message: ToLocalModel) => {
  if ("cancel" in message) return stopper.abort();
  stopper = new AbortController();
  void generate(message.request, stopper.signal)
    .catch((error: unknown) => ({ error: messageOf(error) }))
    .then((output) => process.send?.(output));
});
process.on("disconnect", () => process.exit());
