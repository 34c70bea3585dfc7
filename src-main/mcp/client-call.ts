import type { ServerContext } from "@modelcontextprotocol/server";
import { callerFor } from "../auth/callers.ts";
import { type Call, withdrawn } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import type { ActivityEntry } from "../shared/client.ts";
import type { ReportProgress } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";

export interface ClientRequest {
  services: Services;
  clientId: string;
  context: ServerContext;
  /** What the activity log calls it, such as the tool's name. */
  action: string;
}

/** Does one request's work as its client. It is logged, and it is stopped if the client's rights change. */
export async function asClient<Output extends object>(
  { services, clientId, context, action }: ClientRequest,
  work: (call: Call) => Promise<Output>,
): Promise<Output> {
  const { clients, now } = services;
  const [at, startedAt] = [now().toISOString(), performance.now()];
  const client = clients.byId(clientId)?.name ?? "";
  const log = (outcome: string, touched?: object) =>
    clients.activity.record({
      at,
      client,
      action,
      outcome,
      duration_ms: Math.round(performance.now() - startedAt),
      ...touched,
    });

  const stopper = stopperFor(context);
  let isCut = false;
  const end = () => {
    isCut = true;
    stopper.abort(withdrawn);
  };
  const release = clients.connections.add({ clientId, isLasting: false, end });
  try {
    if (services.settings().paused)
      throw new Problem(
        "paused",
        "The user has paused Cifra's server. They can resume it from its tray icon or Settings.",
      );
    const caller = callerFor(clients, clientId, context.http?.authInfo?.scopes);
    const output = await work({ services, caller, signal: stopper.signal, progress: progressFor(context) });
    if (isCut) throw withdrawn;
    const { thread_uuid, sources, row_count } = output as Partial<ActivityEntry>;
    const cited = Array.isArray(sources) ? sources.filter((source) => typeof source === "string") : undefined;
    log("status" in output && output.status === "failed" ? "failed" : "ok", { thread_uuid, sources: cited, row_count });
    return output;
  } catch (thrown) {
    const error = isCut
      ? new Problem("access-changed", "The user changed or revoked this client's access, which stopped the call.")
      : thrown;
    log(error instanceof Problem ? error.code : stopper.signal.aborted ? "cancelled" : "internal");
    throw error;
  } finally {
    release();
  }
}

function stopperFor({ mcpReq, http }: ServerContext): AbortController {
  const stopper = new AbortController();
  // A cancellation gives its reason as text; a lost connection gives an Error. A client's time-out is no wish to stop.
  const stop = (reason: unknown) =>
    stopper.abort(typeof reason === "string" && !/time(d )?out/i.test(reason) ? withdrawn : undefined);
  if (mcpReq.signal.aborted) stop(mcpReq.signal.reason);
  mcpReq.signal.addEventListener("abort", () => stop(mcpReq.signal.reason));
  http?.req?.signal.addEventListener("abort", () => stopper.abort());
  return stopper;
}

function progressFor({ mcpReq }: ServerContext): ReportProgress {
  const progressToken = mcpReq._meta?.progressToken;
  let sent = 0;
  return ({ message, fraction }) => {
    if (progressToken === undefined) return;
    const text = fraction === undefined ? message : `${message} (${Math.floor(fraction * 100)}%)`;
    // Progress is a courtesy: a client that has gone must not fail the work.
    mcpReq
      .notify({ method: "notifications/progress", params: { progressToken, progress: ++sent, message: text } })
      .catch(() => {});
  };
}
