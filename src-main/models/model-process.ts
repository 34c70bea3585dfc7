import { type ChildProcess, fork } from "node:child_process";
import { existsSync } from "node:fs";
import { workerPath } from "../installation.ts";
import { Problem } from "../shared/problem.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";

const idleLifeMs = 5 * 60_000;

/** A GGUF model in a child process, which starts on first use, takes one request at a time and stops when idle. */
export class ModelProcess<Request, Output extends object> {
  private readonly worker: string;
  private readonly file: string;
  private readonly queue = new KeyedQueue();
  private child: ChildProcess | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(worker: string, file: string) {
    if (!existsSync(file))
      throw new Problem("model-missing", `There is no model file at ${file}. Check the path in Settings.`);
    this.worker = worker;
    this.file = file;
  }

  ask(request: Request, signal: AbortSignal): Promise<Output | { error: string }> {
    return unlessAborted(
      this.queue.run("", () => this.exchange(request, signal)),
      signal,
    );
  }

  stop(): void {
    clearTimeout(this.idleTimer);
    this.child?.kill();
    this.child = undefined;
  }

  private exchange(request: Request, signal: AbortSignal): Promise<Output | { error: string }> {
    signal.throwIfAborted();
    clearTimeout(this.idleTimer);
    const child = this.child?.connected ? this.child : this.start();
    const send = (message: { request: Request } | { cancel: true }) => child.send(message, () => {});
    const cancel = () => send({ cancel: true });
    return new Promise((resolve) => {
      const finish = (output: Output | { error: string }) => {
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
    this.child = fork(workerPath(this.worker), [this.file], {
      env,
      execArgv: [],
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    return this.child;
  }
}
