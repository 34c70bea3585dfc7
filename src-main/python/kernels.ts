import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import type { Job, ReportProgress } from "../shared/events.ts";
import { KeyedQueue, unlessAborted } from "../shared/promises.ts";
import { type CellEnvironment, prepareEnvironment } from "./environment.ts";
import { Kernel } from "./kernel.ts";
import { findSandbox, type Sandbox } from "./sandbox.ts";

interface Runtime {
  environment: CellEnvironment;
  sandbox: Sandbox | undefined;
}

interface Starting {
  kernel: Kernel;
  started: Promise<void>;
}

export interface KernelOptions {
  homeFolder: string;
  pythonFolder: string;
  useSandbox: boolean;
  memoryMb(): number;
}

const maxIdleKernels = 3;
const idleLifeMs = 15 * 60_000;

/** A kernel for each key that is in use, and a spare, so that a new thread's first cell does not wait for pandas. */
export class Kernels {
  private readonly options: KernelOptions;
  private readonly turns = new KeyedQueue();
  private readonly idle = new Map<string, Kernel>();
  private readonly all = new Set<Kernel>();
  private readonly watchers = new Set<ReportProgress>();
  private readonly closing = new AbortController();
  private runtime: Promise<Runtime> | undefined;
  private spare: Starting | undefined;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(options: KernelOptions) {
    this.options = options;
  }

  /** Sets Python up on first use. That goes on if the caller leaves, so that its next call finds it done. */
  async prepare({ signal, progress }: Job): Promise<Runtime> {
    this.watchers.add(progress);
    this.runtime ??= this.setUp().catch((error: unknown) => {
      this.runtime = undefined;
      throw error;
    });
    return unlessAborted(this.runtime, signal).finally(() => this.watchers.delete(progress));
  }

  /** Lends the key's kernel, a new one if it has died, to one piece of work at a time. */
  async use<T>(key: string, job: Job, work: (kernel: Kernel) => Promise<T>): Promise<T> {
    const runtime = await this.prepare(job);
    const turn = this.turns.run(key, async () => {
      job.signal.throwIfAborted();
      let kernel = this.idle.get(key);
      this.idle.delete(key);
      if (!kernel || !this.isFit(kernel)) {
        if (kernel) void this.retire(kernel);
        kernel = await this.fresh(runtime);
      }
      try {
        return await work(kernel);
      } finally {
        this.rest(key, kernel, runtime);
      }
    });
    return unlessAborted(turn, job.signal);
  }

  async close(): Promise<void> {
    this.closing.abort();
    clearTimeout(this.idleTimer);
    await Promise.all([...this.all].map((kernel) => this.retire(kernel)));
  }

  private async setUp(): Promise<Runtime> {
    const { homeFolder, pythonFolder, useSandbox } = this.options;
    const environment = await prepareEnvironment(pythonFolder, {
      signal: this.closing.signal,
      progress: (progress) => this.watchers.forEach((watcher) => watcher(progress)),
    });
    const probeFolder = path.join(homeFolder, "scratch", "probe");
    await mkdir(probeFolder, { recursive: true });
    const savedState = path.join(homeFolder, "cifra.sqlite");
    return { environment, sandbox: useSandbox ? await findSandbox(environment, probeFolder, savedState) : undefined };
  }

  private isFit(kernel: Kernel): boolean {
    return kernel.isAlive && kernel.memoryMb === this.options.memoryMb();
  }

  private async fresh(runtime: Runtime): Promise<Kernel> {
    const { spare } = this;
    this.spare = undefined;
    const isUsable = spare && this.isFit(spare.kernel);
    if (spare && !isUsable) void this.retire(spare.kernel);
    const { kernel, started } = isUsable ? spare : this.start(runtime);
    await started;
    return kernel;
  }

  private start({ environment, sandbox }: Runtime): Starting {
    this.closing.signal.throwIfAborted();
    const kernel = new Kernel(path.join(this.options.homeFolder, "scratch", randomUUID()), this.options.memoryMb());
    this.all.add(kernel);
    const started = kernel.start(environment, sandbox);
    started.catch(() => this.retire(kernel));
    return { kernel, started };
  }

  private rest(key: string, kernel: Kernel, runtime: Runtime): void {
    if (this.closing.signal.aborted) return;
    this.idle.set(key, kernel);
    this.retireIdle(maxIdleKernels);
    this.spare ??= this.start(runtime);
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => {
      this.retireIdle(0);
      if (this.spare) void this.retire(this.spare.kernel);
    }, idleLifeMs).unref();
  }

  private retireIdle(keep: number): void {
    for (const [key, kernel] of this.idle) {
      if (this.idle.size <= keep) return;
      this.idle.delete(key);
      void this.retire(kernel);
    }
  }

  private async retire(kernel: Kernel): Promise<void> {
    await kernel.stop();
    this.all.delete(kernel);
  }
}
