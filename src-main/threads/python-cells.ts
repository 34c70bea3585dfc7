import { createHash, randomUUID } from "node:crypto";
import { Kernels } from "../python/kernels.ts";
import { pythonFolder } from "../python/uv.ts";
import { type Caller, canSee, requireScope } from "../shared/caller.ts";
import type { Value } from "../shared/cell.ts";
import type { AskConsent } from "../shared/consent.ts";
import type { Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import type { Settings } from "../shared/settings.ts";
import type { Home } from "../store/home.ts";
import { type RunServices, runInKernel } from "./python-run.ts";
import type { StoredCell } from "./stored-cell.ts";
import type { WorkspaceServices } from "./workspace.ts";

interface Effects extends WorkspaceServices, RunServices {
  home: Home;
  env: NodeJS.ProcessEnv;
  settings: () => Settings;
  consents: { ask: AskConsent };
}

export interface PythonRequest {
  code: string;
  /** The cell's name, for tracebacks. */
  name: string;
  caller: Caller;
  /** The thread or Smartbook. Each has a kernel of its own. */
  containerUuid: string;
  /** The cells whose dataframes and variables the code may read, oldest first. By default, all of the container's. */
  cells?: StoredCell[];
  /** More variables, such as a Smartbook's inputs. */
  values?: Record<string, Value>;
}

export type PythonResult = Pick<StoredCell, "frame" | "warnings" | "sources" | "sourceIds" | "inputs" | "python">;

/** Runs Python on the dataframes of a thread or Smartbook. */
export class PythonCells {
  private readonly effects: Effects;
  readonly kernels: Kernels;

  constructor(effects: Effects) {
    const { home, env, engine } = effects;
    this.effects = effects;
    this.kernels = new Kernels({
      homeFolder: home.folder,
      pythonFolder: pythonFolder(home.folder, env),
      useSandbox: env.CIFRA_SANDBOX !== "none",
      memoryMb: () => Math.max(minMemoryMb, engine.memoryLimitMb),
    });
  }

  /** A failure is a Problem whose message has the traceback, and what was printed before it. */
  async run(request: PythonRequest, job: Job): Promise<PythonResult> {
    const { caller, containerUuid } = request;
    requireScope(caller, "python");
    if (caller.privacy?.schemaOnly)
      throw new Problem("not-allowed", "Python can print any value, so it is off under schema-only privacy. Use SQL.");
    const cells = () =>
      (request.cells ?? this.effects.cells.in(containerUuid)).filter(({ sourceIds }) => canSee(caller, sourceIds));
    const { sandbox } = await this.kernels.prepare(job);
    const allow = async (code: string) => (sandbox ? undefined : this.requireApproval(caller, code, job));
    await allow(request.code);
    // Callers who may see different data never share a process.
    const key = JSON.stringify([containerUuid, caller.sourceIds, caller.privacy]);
    return this.kernels.use(key, job, (kernel) =>
      runInKernel({ ...this.effects, kernel, caller, job, allow }, { ...request, id: randomUUID(), cells }),
    );
  }

  /** A new cell for a thread. */
  async cell(request: PythonRequest, job: Job): Promise<StoredCell> {
    const { name, code } = request;
    const result = await this.run(request, job);
    return { uuid: randomUUID(), kind: "python", name, code, ...result, created_at: this.effects.now().toISOString() };
  }

  /** Records that the user wrote this code or allowed it. Where there is no sandbox, any other code asks first. */
  approve(code: string): void {
    this.effects.store.run("INSERT OR IGNORE INTO approved_code VALUES (?)", digestOf(code));
  }

  private async requireApproval(caller: Caller, code: string, job: Job): Promise<void> {
    const { store, consents } = this.effects;
    if (store.get("SELECT 1 FROM approved_code WHERE digest = ?", digestOf(code))) return;
    await consents.ask(caller, { kind: "run-code", detail: code }, job);
    this.approve(code);
  }
}

/** pandas and SciPy reserve most of this just by being loaded. */
const minMemoryMb = 2048;

const digestOf = (code: string) => createHash("sha256").update(code).digest("hex");
