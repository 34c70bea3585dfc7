import { type ChildProcess, fork } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { workerPath } from "../installation.ts";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";
import type { FromLocalModel, LocalRequest, ToLocalModel } from "./local-protocol.ts";
import { replyFrom, requestFor } from "./local-turns.ts";
import type { Model, ModelCall, Prompt, Reply } from "./model.ts";

const idleLifeMs = 5 * 60_000;

/** The built-in model. It runs in a child process that starts on first use and stops when idle. */
export class LocalModel implements Model {
  readonly file: string;
  readonly name: string;
  readonly votes = 3;
  private readonly queue = new KeyedQueue();
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(file: string) {
    if (!existsSync(file))
      throw new Problem("model-missing", `There is no model file at ${file}. Check the path in Settings.`);
    this.file = file;
    this.name = `local:${path.basename(file)}`;
  }

  async respond(prompt: Prompt, { signal, onSend }: ModelCall): Promise<Reply> {
    const request = requestFor(prompt);
    onSend(JSON.stringify(request));
    const { text, ...usage } = await this.complete(request, signal);
    return { ...replyFrom(text, prompt), usage };
  }

  async complete(request: LocalRequest, signal: AbortSignal) {
    const output = await unlessAborted(
      this.queue.run("", () => this.generate(request, signal)),
      signal,
    );
    if ("error" in output) throw new Problem("model-failed", `The built-in model failed: ${output.error}`);
    return output;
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
