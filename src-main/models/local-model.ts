import type { ModelMessage } from "ai";
import { type ChildProcess, fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import { workerPath } from "../installation.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";
import type { FromLocalModel, LocalRequest, ToLocalModel } from "./local-protocol.ts";
import type { Model, Prompt, Reply } from "./model.ts";

const idleLifeMs = 5 * 60_000;

/** The built-in model. It runs in a child process that starts on first use and stops when idle. */
export class LocalModel implements Model {
  readonly file: string;
  readonly name: string;
  private readonly queue = new KeyedQueue();
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(file: string) {
    if (!existsSync(file))
      throw new Problem("model-missing", `There is no model file at ${file}. Check the path in Settings.`);
    this.file = file;
    this.name = `local:${path.basename(file)}`;
  }

  async respond(prompt: Prompt, { signal }: Job): Promise<Reply> {
    const output = await unlessAborted(
      this.queue.run("", () => this.generate(requestFor(prompt), signal)),
      signal,
    );
    if ("error" in output) throw new Problem("model-failed", `The built-in model failed: ${output.error}`);
    const { text, ...usage } = output;
    return { ...replyFrom(text), usage };
  }

  stop(): void {
    clearTimeout(this.idleTimer);
    this.child?.kill();
    this.child = undefined;
  }

  private generate(request: LocalRequest, signal: AbortSignal): Promise<FromLocalModel> {
    signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    const child = this.child?.connected ? this.child : this.start();
    const send = (message: ToLocalModel) => child.send(message, () => {});
    const cancel = () => send({ cancel: true });
    return new Promise((resolve) => {
      const finish = (output: FromLocalModel) => {
        child.off("message", finish).off("exit", died);
        signal.removeEventListener("abort", cancel);
        this.idleTimer = setTimeout(() => this.stop(), idleLifeMs).unref();
        resolve(output);
      };
      const died = () =>
        finish({ error: "its process stopped, perhaps for lack of memory. Asking again restarts it." });
      child.once("message", finish).once("exit", died);
      signal.addEventListener("abort", cancel);
      send({ request });
    });
  }

  private start(): ChildProcess {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
    this.child = fork(workerPath("local-model"), [this.file], {
      env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    return this.child;
  }
}

/** A small model's own tool-call format breaks easily, so every turn is one JSON object that a grammar enforces. */
function requestFor({ instructions, messages, tools }: Prompt): LocalRequest {
  const calls = tools.map(({ name, input }) =>
    objectOf({ tool: { const: name }, input: z.toJSONSchema(input, { io: "input" }) }),
  );
  const hasResults = messages.some(({ role }) => role === "tool");
  const mayAnswer = hasResults || tools.length === 0;
  return {
    instructions: [
      instructions,
      'Reply with one JSON object: {"tool": name, "input": {…}} to use a tool, or {"answer": text} once you have the result.',
      ...tools.map(({ name, description }) => `- ${name}: ${description}`),
    ].join("\n"),
    turns: messages.map((message) => ({
      role: message.role === "assistant" ? "model" : "user",
      text: textOf(message),
    })),
    schema: { oneOf: mayAnswer ? [objectOf({ answer: { type: "string" } }), ...calls] : calls },
  };
}

function objectOf(properties: Record<string, object>) {
  return { type: "object", properties };
}

function textOf({ content }: ModelMessage): string {
  if (typeof content === "string") return content;
  return content
    .map((part) => {
      if (part.type === "tool-call") return JSON.stringify({ tool: part.toolName, input: part.input });
      if (part.type === "tool-result" && part.output.type === "text")
        return `Result of ${part.toolName}:\n${part.output.value}`;
      return part.type === "text" ? part.text : "";
    })
    .join("\n");
}

const Output = z.union([z.object({ answer: z.string() }), z.object({ tool: z.string(), input: z.unknown() })]);

function replyFrom(text: string): Omit<Reply, "usage"> {
  let output: z.infer<typeof Output>;
  try {
    output = Output.parse(JSON.parse(text));
  } catch (cause) {
    // The grammar allows only whole objects, so this one ran past the limit on tokens.
    throw new Problem(
      "model-failed",
      "The built-in model rambled and was stopped. Reword the question, or choose a larger model.",
      { cause },
    );
  }
  if ("answer" in output) return { text: output.answer, calls: [], messages: [{ role: "assistant", content: text }] };
  const { tool: name, input } = output;
  const id = randomUUID();
  return {
    text: "",
    calls: [{ id, name, input }],
    messages: [{ role: "assistant", content: [{ type: "tool-call", toolCallId: id, toolName: name, input }] }],
  };
}
