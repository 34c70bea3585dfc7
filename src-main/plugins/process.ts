import { type ChildProcess, spawn } from "node:child_process";
import type { Duplex, Readable, Writable } from "node:stream";
import { z } from "zod";
import { basicEnv } from "../python/child-env.ts";
import { readJsonLines } from "../python/json-lines.ts";
import { messageOf, Problem } from "../shared/problem.ts";
import { timeLimit } from "./stored-plugin.ts";

const Scalar = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const QueryRequest = z.object({
  id: z.number(),
  sql: z.string(),
  values: z.union([z.array(Scalar), z.record(z.string(), Scalar)]).optional(),
});
export type QueryRequest = z.infer<typeof QueryRequest>;

const Message = z.object({
  id: z.number(),
  result: z.unknown().optional(),
  error: z.string().optional(),
  query: z.looseObject({ id: z.number() }).optional(),
});

export interface Launch {
  command: string;
  args: string[];
  cwd: string;
  /** Node cannot give up its standard output, so it talks on a fourth pipe. */
  isNode: boolean;
}

interface Request {
  method: "load" | "call" | "read";
  name: string;
  input?: unknown;
  timeLimitSeconds: number;
  onQuery?: (query: QueryRequest) => Promise<unknown>;
}

const idleLifeMs = 10 * 60_000;
const keptOutputLength = 1500;

/** A plugin's code, in a process that gets none of the owner's environment but the basics. */
export class PluginProcess {
  isAlive = true;
  private readonly child: ChildProcess;
  private readonly requests: Writable;
  private readonly pending = new Map<number, PromiseWithResolvers<unknown> & Pick<Request, "onQuery">>();
  private lastId = 0;
  private output = "";
  private isRetired = false;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor({ command, args, cwd, isNode }: Launch) {
    const child = spawn(command, args, {
      cwd,
      env: { ...basicEnv(), ...(isNode && { ELECTRON_RUN_AS_NODE: "1" }) },
      stdio: isNode ? ["ignore", "pipe", "pipe", "pipe"] : "pipe",
      // A group of its own, so that what it starts can be stopped with it.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    this.child = child;
    this.requests = (isNode ? child.stdio[3] : child.stdin) as Writable;
    this.requests.on("error", () => {});
    for (const stream of isNode ? [child.stdout, child.stderr] : [child.stderr])
      stream?.on("data", (text: Buffer) => (this.output = (this.output + String(text)).slice(-keptOutputLength)));
    readJsonLines(isNode ? (child.stdio[3] as Duplex) : (child.stdout as Readable), {
      message: (json) => this.receive(Message.parse(json)),
      fault: (error) => this.stop(new Problem("plugin-failed", `Its answer could not be read: ${messageOf(error)}.`)),
    });
    child.once("error", (error) => this.stop(new Problem("plugin-crashed", `It could not start: ${error.message}.`)));
    child.once("exit", (code, signal) => {
      this.isAlive = false;
      // Its last words may still be in the pipe, which something that it started could hold open for ever.
      setTimeout(() => {
        const said = this.output.trim() && ` It last printed:\n${this.output.trim()}`;
        this.stop(
          new Problem(
            "plugin-crashed",
            `It stopped (${signal ?? `exit code ${code}`}), and starts again on the next call.${said}`,
          ),
        );
      }, 20);
    });
  }

  /** At the time limit the process is ended, whether or not the caller still waits. */
  async request({ method, name, input, timeLimitSeconds, onQuery }: Request): Promise<unknown> {
    const id = ++this.lastId;
    const reply = Promise.withResolvers<unknown>();
    this.pending.set(id, { ...reply, onQuery });
    clearTimeout(this.idleTimer);
    const timer = setTimeout(() => this.stop(timeLimit(timeLimitSeconds)), timeLimitSeconds * 1000);
    this.send({ id, method, name, input });
    try {
      return await reply.promise;
    } finally {
      clearTimeout(timer);
      this.pending.delete(id);
      if (this.pending.size === 0)
        this.idleTimer = setTimeout(() => this.stop(), this.isRetired ? 0 : idleLifeMs).unref();
    }
  }

  /** Ends it once the calls under way have finished. */
  retire(): void {
    this.isRetired = true;
    if (this.pending.size === 0) this.stop();
  }

  stop(reason = new Problem("cancelled", "It was stopped.")): void {
    const { pid } = this.child;
    this.isAlive = false;
    clearTimeout(this.idleTimer);
    for (const { reject } of this.pending.values()) reject(reason);
    if (pid === undefined || this.requests.writableEnded) return;
    this.requests.end();
    try {
      process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
    } catch {
      // It has already ended.
    }
  }

  private send(message: object): void {
    if (!this.requests.writableEnded) this.requests.write(`${JSON.stringify(message)}\n`);
  }

  private receive({ id, result, error, query }: z.infer<typeof Message>): void {
    const call = this.pending.get(id);
    if (query) void this.answer(query, call?.onQuery);
    else if (error === undefined) call?.resolve(result);
    else call?.reject(new Problem("plugin-failed", error.slice(0, 4000)));
  }

  private async answer(query: { id: number }, onQuery: Request["onQuery"]): Promise<void> {
    const reply = { method: "answer", id: query.id };
    try {
      if (!onQuery) throw new Error("A query can run only while its tool's call lasts.");
      this.send({ ...reply, input: await onQuery(QueryRequest.parse(query)) });
    } catch (error) {
      this.send({ ...reply, error: messageOf(error) });
    }
  }
}
