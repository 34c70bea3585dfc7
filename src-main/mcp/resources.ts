import { type Resource, ResourceNotFoundError, type Server } from "@modelcontextprotocol/server";
import { readFile } from "node:fs/promises";
import { installedPath } from "../installation.ts";
import { operations } from "../operations/index.ts";
import { type Call, perform } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import { requireScope } from "../shared/caller.ts";
import { Problem } from "../shared/problem.ts";
import { summaryOf } from "../sources/source-view.ts";
import { asClient } from "./client-call.ts";
import { pluginResources, readPluginResource } from "./plugin-tools.ts";

/** The page that hosts with MCP Apps show a result in. */
export const chatApp = { uri: "ui://cifra/result", name: "Result", mimeType: "text/html;profile=mcp-app" };

const json = "application/json";
const pageSize = 200;
const maxListedThreads = 1000;

const kinds: Record<
  string,
  { template: string; description: string; read(ids: string[], call: Call): object | Promise<object> }
> = {
  thread: {
    template: "{uuid}",
    description: "A thread's requests and cells",
    read: ([thread_uuid], call) => perform(operations.get_thread, { thread_uuid }, call),
  },
  smartbook: {
    template: "{uuid}",
    description: "A Smartbook's cells and their last results",
    read: ([smartbook_uuid], call) => perform(operations.get_smartbook, { smartbook_uuid }, call),
  },
  table: {
    template: "{source}/{table}",
    description: "A table's columns and size",
    read(path, { services, caller }) {
      requireScope(caller, "query");
      const table = services.sources.viewFor(caller).resolve(path.map((part) => part.toLowerCase()));
      if (!table) throw new Problem("unknown-table", "There is no such table. resources/list has them all.");
      return summaryOf(table);
    },
  },
  chart: {
    template: "{cell_uuid}",
    description: "The points of a cell's chart",
    read: ([cell_uuid], call) => perform(operations.get_chart, { cell_uuid }, call),
  },
};

/** Threads, Smartbooks and tables as MCP resources, each read with the client's own rights. */
export function serveResources(server: Server, services: Services, clientId: string): void {
  server.setRequestHandler("resources/templates/list", () => ({
    resourceTemplates: Object.entries(kinds).map(([name, { template, description }]) => ({
      name,
      description,
      uriTemplate: `cifra://${name}/${template}`,
      mimeType: json,
    })),
  }));

  server.setRequestHandler("resources/list", ({ params }, context) =>
    asClient({ services, clientId, context, action: "resources/list" }, async (call) => {
      const all = [
        chatApp,
        ...(await pluginResources(call)),
        ...(call.caller.scopes.includes("query") ? resourcesFor(call) : []),
      ];
      const start = Number(params?.cursor) || 0;
      return {
        resources: all.slice(start, start + pageSize),
        ...(all.length > start + pageSize && { nextCursor: String(start + pageSize) }),
      };
    }),
  );

  server.setRequestHandler("resources/read", ({ params: { uri } }, context) =>
    asClient({ services, clientId, context, action: "resources/read" }, async (call) => {
      if (uri === chatApp.uri) return { contents: [{ uri, mimeType: chatApp.mimeType, text: await chatAppPage() }] };
      const fromPlugin = await readPluginResource(uri, call);
      if (fromPlugin) return { contents: [fromPlugin] };
      const [, kind = "", path = ""] = /^cifra:\/\/(\w+)\/(.+)$/.exec(uri) ?? [];
      const output = Object.hasOwn(kinds, kind)
        ? await kinds[kind]?.read(path.split("/").map(decodeURIComponent), call)
        : undefined;
      if (!output) throw new Problem("unknown-resource", "Cifra has no resource at that address. See resources/list.");
      return { contents: [{ uri, mimeType: json, text: JSON.stringify(output) }] };
    }).catch((error: unknown) => {
      throw error instanceof Problem && error.code.startsWith("unknown-")
        ? new ResourceNotFoundError(uri, error.message)
        : error;
    }),
  );
}

function resourcesFor({ services, caller }: Call): Resource[] {
  const threads = services.threads.list(caller, "", maxListedThreads);
  return [
    ...services.sources.viewFor(caller).tables.map(({ source, name }) => ({
      uri: `cifra://table/${encodeURIComponent(source.name)}/${encodeURIComponent(name)}`,
      name,
    })),
    ...threads.flatMap(({ smartbook_uuid, title }) =>
      smartbook_uuid ? [{ uri: `cifra://smartbook/${smartbook_uuid}`, name: `Smartbook: ${title}` }] : [],
    ),
    ...threads.map(({ uuid, title }) => ({ uri: `cifra://thread/${uuid}`, name: title })),
  ].map((resource) => ({ ...resource, mimeType: json }));
}

async function chatAppPage(): Promise<string> {
  const [script, style] = await Promise.all(
    ["js", "css"].map((type) => readFile(installedPath("dist", `chat-app.${type}`), "utf8")),
  );
  return `<!doctype html><html><head><meta charset="utf-8"><style>${style}</style></head><body><div id="root"></div><script>${script}</script></body></html>`;
}
