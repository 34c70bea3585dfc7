import type { Resource, Server, Tool } from "@modelcontextprotocol/server";
import type { Call } from "../operations/operation.ts";
import type { Services } from "../operations/services.ts";
import { pluginInstructions } from "../plugins/instructions.ts";
import { requireScope } from "../shared/caller.ts";

const mayUsePlugins = ({ clients }: Services, clientId: string) => {
  const client = clients.byId(clientId);
  return Boolean(client && !client.revoked && client.scopes.includes("plugins"));
};

/** What a plugin says of itself goes in the instructions, once, and not with each of its tools. */
export async function pluginTools(services: Services, clientId: string): Promise<Tool[]> {
  if (!mayUsePlugins(services, clientId)) return [];
  return (await services.plugins.current()).flatMap((plugin) =>
    plugin.tools.map(({ name, description, input_schema }) => ({
      name,
      description,
      inputSchema: input_schema as Tool["inputSchema"],
      _meta: { plugin: plugin.name },
    })),
  );
}

export function withPluginInstructions(own: string, services: Services, clientId: string): string {
  const plugins = mayUsePlugins(services, clientId) ? services.plugins.all : [];
  if (plugins.length === 0) return own;
  const shared =
    "Plugin tools answer from their own data. Cite their sources, and show `force` to the user as written. Add thread_uuid to a call to keep its table in that thread.";
  return [own, shared, pluginInstructions(plugins)].filter(Boolean).join("\n\n");
}

/** The input of `call_plugin_tool` for this call, if it names a plugin's tool. */
export async function pluginCallFor({ plugins }: Services, name: string, given: Record<string, unknown> = {}) {
  const tool = (await plugins.findTool(name))?.tool;
  if (!tool) return undefined;
  const { thread_uuid, ...rest } = given;
  return tool.input_schema.properties?.thread_uuid
    ? { name, arguments: given }
    : { name, arguments: rest, thread_uuid };
}

export async function pluginResources({ services, caller }: Call): Promise<Resource[]> {
  if (!caller.scopes.includes("plugins")) return [];
  return (await services.plugins.current()).flatMap((plugin) =>
    plugin.resources.map(({ uri, name, description, mime_type, annotations }) => ({
      uri,
      name,
      description,
      mimeType: mime_type,
      _meta: { plugin: plugin.name, annotations },
    })),
  );
}

export async function readPluginResource(uri: string, call: Call) {
  if (!(await pluginResources(call)).some((resource) => resource.uri === uri)) return undefined;
  requireScope(call.caller, "plugins");
  return (await import("../plugins/call-tool.ts")).readResource(call.services.plugins, uri, call);
}

/** Tells a lasting connection whenever the plugins change, until it closes. */
export function announcingChanges(server: Server, { events }: Services): Server {
  const unsubscribe = events.subscribe(({ topic }) => {
    if (topic === "plugins") void Promise.allSettled([server.sendToolListChanged(), server.sendResourceListChanged()]);
  });
  const { onclose } = server;
  server.onclose = () => (unsubscribe(), onclose?.());
  return server;
}
