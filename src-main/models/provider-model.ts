import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogle } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { APICallError, type LanguageModel, RetryError, streamText, tool } from "ai";
import type { Provider } from "../shared/model-choice.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import type { Model, Prompt, Reply } from "./model.ts";

export interface ProviderSettings {
  provider: Provider;
  id: string;
  url: string;
  key: string | undefined;
  stallSeconds: number;
}

const maxRetries = 2;
const maxOutputTokens = 8000;

/** A model behind an HTTP API, through the AI SDK. */
export function providerModel(settings: ProviderSettings): Model {
  const name = `${settings.provider}:${settings.id}`;
  return {
    name,
    async respond(prompt, { signal, onText, onSend }) {
      const model = languageModel(settings, (url, init) => {
        if (typeof init?.body === "string") onSend(init.body);
        return fetch(url, init);
      });
      const stall = new AbortController();
      const timer = setTimeout(() => stall.abort(), settings.stallSeconds * 1000);
      try {
        return await streamReply(model, prompt, AbortSignal.any([signal, stall.signal]), (text) => {
          timer.refresh();
          onText?.(text);
        });
      } catch (error) {
        signal.throwIfAborted();
        if (!stall.signal.aborted) throw problemFromProvider(name, error);
        throw new Problem(
          "model-stalled",
          `The model ${name} sent nothing for ${settings.stallSeconds} seconds. Try again, or choose another model.`,
        );
      } finally {
        clearTimeout(timer);
      }
    },
  };
}

async function streamReply(
  model: LanguageModel,
  prompt: Prompt,
  abortSignal: AbortSignal,
  onActivity: (textSoFar: string) => void,
): Promise<Reply> {
  const tools = Object.fromEntries(
    prompt.tools.map(({ name, description, input }) => [name, tool({ description, inputSchema: input })]),
  );
  // Anthropic caches only up to where it is told to; the other providers find a repeated start by themselves.
  const providerOptions = { anthropic: { cacheControl: { type: "ephemeral" } } };
  const instructions = { role: "system" as const, content: prompt.instructions, providerOptions };
  const messages = prompt.messages.map((message, index, all) =>
    index === all.length - 1 ? { ...message, providerOptions } : message,
  );
  // Errors are thrown from the stream below; without this handler the SDK would also print them.
  const result = streamText({
    model,
    instructions,
    messages,
    tools,
    maxRetries,
    maxOutputTokens,
    abortSignal,
    onError() {},
  });
  let text = "";
  for await (const part of result.stream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta") text += part.text;
    onActivity(text);
  }
  abortSignal.throwIfAborted();
  const step = await result.finalStep;
  return {
    text: step.text,
    calls: step.toolCalls.map(({ toolCallId, toolName, input }) => ({ id: toolCallId, name: toolName, input })),
    // The SDK adds its own result for a call that it could not parse; the agent answers every call itself.
    messages: (await result.responseMessages).filter(({ role }) => role === "assistant"),
    usage: { inputTokens: step.usage.inputTokens ?? 0, outputTokens: step.usage.outputTokens ?? 0 },
  };
}

function languageModel(
  { provider, id, url, key: apiKey }: ProviderSettings,
  fetch: typeof globalThis.fetch,
): LanguageModel {
  if (provider === "ollama" || provider === "compatible") {
    const baseURL = provider === "ollama" ? (url || "http://127.0.0.1:11434").replace(/(\/v1|\/api)?\/?$/, "/v1") : url;
    if (!URL.canParse(baseURL)) {
      throw new Problem(
        "model-url-missing",
        "This model needs its server's address. Give it in Settings or in CIFRA_MODEL_URL.",
      );
    }
    return createOpenAICompatible({ name: provider, baseURL, apiKey, fetch, includeUsage: true })(id);
  }
  if (!apiKey) {
    throw new Problem(
      "model-key-missing",
      `No API key for ${provider} was found in the keychain or the environment. Add one in Settings.`,
    );
  }
  const options = { apiKey, fetch, baseURL: url || undefined };
  if (provider === "anthropic") return createAnthropic(options)(id);
  return provider === "openai" ? createOpenAI(options)(id) : createGoogle(options)(id);
}

function problemFromProvider(name: string, error: unknown): Problem {
  const cause = RetryError.isInstance(error) ? error.lastError : error;
  const status = APICallError.isInstance(cause) ? cause.statusCode : undefined;
  if (status === 429) {
    return new Problem(
      "model-rate-limited",
      `The model ${name} is refusing requests for now (429: rate limit or quota). Try again later.`,
      { cause },
    );
  }
  if (status === 401 || status === 403) {
    return new Problem("model-key-refused", `The model ${name} refused the API key. Check the key in Settings.`, {
      cause,
    });
  }
  return new Problem("model-failed", `The model ${name} did not answer: ${messageOf(cause).slice(0, 300)}`, { cause });
}
