import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { cp, mkdir, rm } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import type { Column, Value } from "../shared/cell.ts";
import { Problem } from "../shared/problem.ts";
import { copyPackaged } from "./copy-packaged.ts";
import type { CellEnvironment } from "./environment.ts";
import { readJsonLines } from "./json-lines.ts";
import { pathsOf, type Sandbox } from "./sandbox.ts";

export interface KernelRequest {
  id: string;
  name: string;
  code: string;
  reads: string[];
  frames: Record<string, { file: string; columns: Column[] }>;
  values: Record<string, Value>;
  /** For each variable, the earlier run that left it. */
  variables: Record<string, string>;
  /** Whether later runs may ask for this one's variables. */
  keep: boolean;
  result_file: string;
}

// The cell's own code can write anything here, so it is checked like any other input.
const Message = z.union([
  z.object({ printed: z.string() }),
  z.object({ ready: z.literal(true) }),
  z.object({ error: z.string().max(5000), out_of_memory: z.boolean() }),
  z.object({
    columns: z.array(z.object({ name: z.string(), type: z.string().nullable() })).nullable(),
    rows: z.int().min(0),
    figures: z.array(z.base64()),
  }),
]);
type Reply = Exclude<z.infer<typeof Message>, { printed: string }>;
export type KernelResult = Extract<Reply, { figures: string[] }> & { printed: string };

const maxPrinted = 20_000;
const maxKeptRuns = 100;

/** One Python process, which runs one cell at a time. */
export class Kernel {
  /** Where dataframes are put for it. It cannot write there. */
  readonly inbox: string;
  /** The only folder that it can write. */
  readonly workFolder: string;
  readonly memoryMb: number;
  /** The runs whose variables it holds, least recently used first. */
  readonly kept = new Set<string>();
  /** Code can hide data anywhere in its process, so every result counts as drawn from all that it was given. */
  readonly seenSourceIds = new Set<string>();
  isAlive = true;
  private readonly folder: string;
  private child: ChildProcessWithoutNullStreams | undefined;
  private exited: Promise<unknown> = Promise.resolve();
  private reply = Promise.withResolvers<Reply>();
  private printed = "";

  constructor(folder: string, memoryMb: number) {
    this.folder = folder;
    this.inbox = path.join(folder, "in");
    this.workFolder = path.join(folder, "work");
    this.memoryMb = memoryMb;
  }

  async start(environment: CellEnvironment, sandbox: Sandbox | undefined): Promise<void> {
    const { inbox, workFolder: work } = this;
    await copyPackaged("assets/python/kernel", inbox);
    await mkdir(work);
    await cp(path.join(environment.folder, "matplotlib"), path.join(work, ".matplotlib"), { recursive: true });
    if (!this.isAlive) throw this.died();
    const python = [environment.interpreter, "-X", "utf8", path.join(inbox, "kernel.py"), String(this.memoryMb)];
    const [command = "", ...args] =
      sandbox?.(python, { read: [...pathsOf(environment), inbox], write: work }) ?? python;
    const child = spawn(command, args, { cwd: work, env: kernelEnv(work), windowsHide: true });
    this.child = child;
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.print(text));
    readJsonLines(child.stdout, {
      message: (json) => {
        const message = Message.parse(json);
        if ("printed" in message) this.print(message.printed);
        else this.reply.resolve(message);
      },
      fault: () => void this.stop(),
    });
    this.exited = new Promise((resolve) => child.once("close", resolve).once("error", resolve)).then(() => {
      this.isAlive = false;
      this.reply.resolve({ error: "", out_of_memory: false });
    });
    if (!("ready" in (await this.reply.promise))) throw this.died();
  }

  /** Stopping a cell ends the process, which is the only way that works on any code. */
  async run(request: KernelRequest, timeoutSeconds: number, signal: AbortSignal): Promise<KernelResult> {
    signal.throwIfAborted();
    if (!this.isAlive) throw this.died();
    for (const id of Object.values(request.variables)) if (this.kept.delete(id)) this.kept.add(id);
    const forget = [...this.kept].slice(0, -maxKeptRuns);
    for (const id of forget) this.kept.delete(id);
    this.printed = "";
    this.reply = Promise.withResolvers();
    this.child?.stdin.write(`${JSON.stringify({ ...request, forget })}\n`);

    let isLate = false;
    const stop = () => void this.stop();
    const timer = setTimeout(() => ((isLate = true), stop()), timeoutSeconds * 1000);
    signal.addEventListener("abort", stop);
    const reply = await this.reply.promise;
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
    signal.throwIfAborted();

    if ("figures" in reply) {
      if (request.keep) this.kept.add(request.id);
      return { ...reply, printed: this.output };
    }
    if (isLate)
      throw this.failure(
        "time-limit",
        `The Python code was stopped at the time limit of ${timeoutSeconds} seconds. Give it less data, or raise the limit in Settings.`,
      );
    if (!("error" in reply) || !reply.error) throw this.died();
    if (!reply.out_of_memory) throw this.failure("python-error", reply.error.trimEnd());
    await this.stop();
    throw this.failure(
      "memory-limit",
      `The Python code ran out of its ${this.memoryMb} MB of memory. Aggregate in SQL first, or raise the limit in Settings.`,
    );
  }

  async stop(): Promise<void> {
    this.isAlive = false;
    this.child?.kill("SIGKILL");
    // A process that the cell started may still hold the pipes open.
    this.child?.stdout.destroy();
    this.child?.stderr.destroy();
    await this.exited;
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }

  private get output(): string {
    if (this.printed.length <= maxPrinted) return this.printed;
    return `${this.printed.slice(0, maxPrinted).toWellFormed()}\n… (cut at ${maxPrinted} characters)\n`;
  }

  private print(text: string): void {
    if (this.printed.length <= maxPrinted) this.printed += text;
  }

  private died(): Problem {
    return this.failure(
      "kernel-died",
      "Python stopped unexpectedly. It restarts on the next run, and no result is lost.",
    );
  }

  private failure(code: string, message: string): Problem {
    return new Problem(code, this.printed ? `${message}\n\nPrinted before that:\n${this.output.trimEnd()}` : message);
  }
}

/** Nothing of the owner's environment, which may hold keys, goes in. */
function kernelEnv(work: string): NodeJS.ProcessEnv {
  return {
    PATH: "/usr/local/bin:/usr/bin:/bin",
    SystemRoot: process.env.SystemRoot,
    ...Object.fromEntries(["HOME", "USERPROFILE", "TMPDIR", "TEMP"].map((name) => [name, work])),
    TZ: "UTC",
    MPLBACKEND: "agg",
    MPLCONFIGDIR: path.join(work, ".matplotlib"),
    PYTHONDONTWRITEBYTECODE: "1",
    // Each thread's buffers count against the memory limit.
    OPENBLAS_NUM_THREADS: "2",
  };
}
