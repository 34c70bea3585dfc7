import { EventSourceParserStream } from "eventsource-parser/stream";
import type { InputOf, OperationName, OutputOf } from "../../src-main/operations/index.ts";
import type { Job } from "../../src-main/shared/events.ts";
import type { OperationMessage } from "../../src-main/shared/operation-message.ts";
import { Problem, type ProblemReport } from "../../src-main/shared/problem.ts";

const sessionKey = "session";

/** In a browser, trades the link's one-time code for a session. The app's own window needs none. */
export async function signIn(): Promise<void> {
  const code = new URLSearchParams(location.search).get("code");
  if (!code) return;
  history.replaceState(null, "", `/${location.hash}`);
  const response = await fetch("/api/sign-in", { method: "POST", headers: { authorization: `Bearer ${code}` } });
  if (response.ok) localStorage.setItem(sessionKey, ((await response.json()) as { session: string }).session);
}

export async function callOperation<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  job: Partial<Job> = {},
): Promise<OutputOf<Name>> {
  const request = { method: "POST", body: JSON.stringify(input), signal: job.signal };
  for await (const message of await openStream<OperationMessage<OutputOf<Name>>>(`/api/operations/${name}`, request)) {
    if ("error" in message) throw new Problem(message.error.code, message.error.message);
    if ("result" in message) return message.result;
    job.progress?.(message.progress);
  }
  throw new Problem("owner-stopped", "Cifra stopped before it answered. Try again.");
}

export async function fetchFromOwner(url: string, request: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, {
    ...request,
    headers: { authorization: `Bearer ${localStorage.getItem(sessionKey)}` },
  });
  if (!response.ok) {
    const fallback = { error: { code: "refused", message: `Cifra refused the request (${response.status}).` } };
    const { error } = (await response.json().catch(() => fallback)) as { error: ProblemReport };
    throw new Problem(error.code, error.message);
  }
  return response;
}

export async function openStream<Message>(url: string, request?: RequestInit): Promise<AsyncIterable<Message>> {
  const body = (await fetchFromOwner(url, request)).body ?? new ReadableStream();
  const events = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  return (async function* () {
    for await (const { data } of events) yield JSON.parse(data) as Message;
  })();
}
