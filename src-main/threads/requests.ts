import { randomUUID } from "node:crypto";
import { type Caller, isLimited } from "../shared/caller.ts";
import type { Job, ReportProgress } from "../shared/events.ts";
import { Problem, reportOf } from "../shared/problem.ts";
import { KeyedQueue, unlessAborted, within } from "../shared/promises.ts";
import type { ChatRequest, Outcome, RequestState, Step } from "../shared/request.ts";
import { presentBriefly, presentCell } from "./stored-cell.ts";
import { Workspace, type WorkspaceServices } from "./workspace.ts";

export type StoredRequest = Pick<
  ChatRequest,
  "uuid" | "thread_uuid" | "message" | "asked_by" | "created_at" | "steps" | "usage"
> & {
  state: RequestState;
};

/** What the work of answering one request is given. */
export interface Turn extends Job {
  requestUuid: string;
  message: string;
  workspace: Workspace;
  step(step: Step): void;
  /** Shows the answer so far. */
  draft(text: string): void;
  /** Counts one call of a model. */
  spend(tokens: { inputTokens: number; outputTokens: number }): void;
}

interface Active {
  request: StoredRequest;
  workspace: Workspace;
  stopper: AbortController;
  finished: PromiseWithResolvers<void>;
  watchers: Set<ReportProgress>;
}

const interrupted: Outcome = {
  status: "failed",
  error: {
    code: "interrupted",
    message: "This request was interrupted: Cifra stopped or restarted before it finished. Ask again.",
  },
};

const maxPreviews = 3;
const maxTitleLength = 80;
const maxUnfinishedEach = 200;

/** Requests outlive the call that made them. Those of one thread run in order. */
export class Requests {
  private readonly services: WorkspaceServices;
  private readonly active = new Map<string, Active>();
  private readonly queue = new KeyedQueue();

  constructor(services: WorkspaceServices) {
    this.services = services;
    const cutOff = services.store.documents<StoredRequest>("SELECT document FROM requests WHERE status = 'processing'");
    for (const request of cutOff) this.save({ ...request, state: interrupted });
  }

  get running(): StoredRequest[] {
    return [...this.active.values()].map(({ request }) => request);
  }

  /** Returns the request's id once it is saved; the answer comes later. */
  submit(caller: Caller, threadUuid: string, message: string, answer: (turn: Turn) => Promise<Outcome>): string {
    if (this.running.filter(({ asked_by }) => asked_by === caller.name).length >= maxUnfinishedEach) {
      throw new Problem(
        "too-many-requests",
        `${maxUnfinishedEach} of your requests are still waiting or running. Wait for them, or cancel some.`,
      );
    }
    const uuid = randomUUID();
    const workspace = new Workspace(this.services, caller, threadUuid, uuid);
    const created_at = this.services.now().toISOString();
    const request: StoredRequest = {
      uuid,
      thread_uuid: threadUuid,
      message,
      asked_by: caller.name,
      created_at,
      steps: [],
      state: { status: "processing" },
    };
    const active: Active = {
      request,
      workspace,
      stopper: new AbortController(),
      finished: Promise.withResolvers(),
      watchers: new Set(),
    };
    this.save(request);
    this.active.set(uuid, active);

    const progress: ReportProgress = (update) => active.watchers.forEach((watcher) => watcher(update));
    const step = (taken: Step) => {
      request.steps.push(taken);
      progress({ message: taken.detail ? `${taken.kind}: ${taken.detail}` : taken.kind });
      this.services.events.emit({ topic: "thread", uuid: threadUuid });
    };
    const draft = (text: string) => {
      if (request.state.status !== "processing") return;
      request.state = { status: "processing", draft: text };
      this.services.events.emit({ topic: "thread", uuid: threadUuid });
    };
    const spend: Turn["spend"] = ({ inputTokens, outputTokens }) => {
      request.usage ??= { model_calls: 0, input_tokens: 0, output_tokens: 0 };
      request.usage.model_calls += 1;
      request.usage.input_tokens += inputTokens;
      request.usage.output_tokens += outputTokens;
    };
    void this.queue.run(threadUuid, async () => {
      const { signal } = active.stopper;
      if (signal.aborted) return;
      const outcome = await answer({
        requestUuid: uuid,
        message,
        workspace,
        signal,
        progress,
        step,
        draft,
        spend,
      }).catch((error: unknown): Outcome =>
        signal.aborted ? { status: "cancelled" } : { status: "failed", error: reportOf(error) },
      );
      this.finish(active, outcome);
    });
    return uuid;
  }

  /** The request once it ends, or as it stands after `timeoutMs`. */
  async wait(caller: Caller, uuid: string, timeoutMs: number, { signal, progress }: Job): Promise<ChatRequest> {
    const request = this.find(caller, uuid);
    const active = this.active.get(uuid);
    if (active) {
      active.watchers.add(progress);
      await within(timeoutMs, unlessAborted(active.finished.promise, signal)).finally(() =>
        active.watchers.delete(progress),
      );
      // Meanwhile the thread may have drawn on a source that this caller cannot see.
      if (isLimited(caller)) this.services.threads.get(caller, request.thread_uuid);
    }
    return this.present(request);
  }

  /** A request that has already ended stays as it is. */
  cancel(caller: Caller, uuid: string): ChatRequest {
    const request = this.find(caller, uuid);
    const active = this.active.get(uuid);
    if (active) this.finish(active, { status: "cancelled" });
    return this.present(request);
  }

  /** The thread's last `limit` requests, oldest first. */
  inThread(threadUuid: string, limit: number): StoredRequest[] {
    return this.services.store
      .documents<StoredRequest>(
        "SELECT document FROM requests WHERE thread_uuid = ? ORDER BY rowid DESC LIMIT ?",
        threadUuid,
        limit,
      )
      .map((request) => this.active.get(request.uuid)?.request ?? request)
      .toReversed();
  }

  /** Only the last `previews` results have a whole preview, so that a long analysis still makes a small reply. */
  present({ state, ...request }: StoredRequest, previews = maxPreviews): ChatRequest {
    const made = this.services.cells
      .ofRequest(request.uuid)
      .toSorted((a, b) => Number(b.isAside ?? 0) - Number(a.isAside ?? 0));
    const results = made.filter(({ frame, kind }) => frame && kind !== "chart");
    const previewed = results.toReversed().slice(0, previews);
    const cells = made.map((cell) => (previewed.includes(cell) ? presentCell(cell) : presentBriefly(cell)));
    return {
      ...request,
      request_uuid: request.uuid,
      ...state,
      cells,
      sources: [...new Set(cells.flatMap(({ sources }) => sources))],
    };
  }

  interruptAll(): void {
    for (const active of this.active.values()) this.finish(active, interrupted);
  }

  private find(caller: Caller, uuid: string): StoredRequest {
    const request =
      this.active.get(uuid)?.request ??
      this.services.store.documents<StoredRequest>("SELECT document FROM requests WHERE uuid = ?", uuid)[0];
    if (!request)
      throw new Problem(
        "unknown-request",
        `Unknown request: none has the id ${uuid}. get_thread lists a thread's requests.`,
      );
    this.services.threads.get(caller, request.thread_uuid);
    return request;
  }

  private finish({ request, workspace, stopper, finished }: Active, outcome: Outcome): void {
    if (!this.active.delete(request.uuid)) return;
    if (outcome.status !== "completed") stopper.abort();
    request.state = outcome;
    try {
      // An error may quote any source that the asker can see.
      if (outcome.status === "failed" && outcome !== interrupted)
        workspace.drawOn(this.services.sources.list(workspace.caller));
      this.save(request);
    } catch (error) {
      request.state = { status: "failed", error: reportOf(error) };
    }
    finished.resolve();
    if (outcome.status === "cancelled" || outcome === interrupted) return;
    this.services.events.emit({
      topic: "answered",
      threadUuid: request.thread_uuid,
      question: request.message,
      isCompleted: outcome.status === "completed",
      elapsedMs: this.services.now().getTime() - Date.parse(request.created_at),
    });
  }

  private save(request: StoredRequest): void {
    const { store, threads } = this.services;
    store.transaction(() => {
      store.run(
        "INSERT INTO requests VALUES (?, ?, ?, ?) ON CONFLICT (uuid) DO UPDATE SET status = excluded.status, document = excluded.document",
        request.uuid,
        request.thread_uuid,
        request.state.status,
        JSON.stringify(request),
      );
      threads.touch(request.thread_uuid, { title: request.message.slice(0, maxTitleLength).toWellFormed() });
    });
  }
}
