import "../ui/theme.css";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { Problem, type ProblemReport } from "../../src-main/shared/problem.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { Backend } from "./backend.ts";
import { Dashboard } from "./Dashboard.tsx";
import { offlineBackend } from "./offline-backend.ts";

// The page of a published dashboard and of an exported one. An export carries its data; a published one asks for it.

async function post<Reply>(route: string, body: object, signal?: AbortSignal): Promise<Reply> {
  const response = await fetch(`${location.pathname}/${route}`, { method: "POST", body: JSON.stringify(body), signal });
  const reply = (await response.json()) as Reply & { error: ProblemReport };
  if (!response.ok) throw new Problem(reply.error.code, reply.error.message);
  return reply;
}

const published: Backend = {
  key: "published",
  pollMs: 30_000,
  view: (state, signal) => post("view", { state }, signal),
  rows: (request, signal) => post("rows", request, signal),
};

function unpack(base64: string): Promise<OfflineDashboard> {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

async function start(): Promise<void> {
  const data = document.querySelector("#data")?.textContent;
  const backend = data ? offlineBackend(await unpack(data)) : published;
  const options = { networkMode: "always", retry: false } as const;
  const client = new QueryClient({
    defaultOptions: { queries: { ...options, staleTime: Infinity }, mutations: options },
  });
  document.documentElement.lang = navigator.language;
  document.documentElement.classList.toggle("paper", Boolean(backend.offline?.isPaper));
  createRoot(document.querySelector("#root") as HTMLElement).render(
    <QueryClientProvider client={client}>
      <main className="viewer">
        <Dashboard backend={backend} showsTitle />
      </main>
    </QueryClientProvider>,
  );
}

void start();
