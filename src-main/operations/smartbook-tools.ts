import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Plugins } from "../plugins/plugins.ts";
import { type StoredPlugin, type StoredTool, toolName } from "../plugins/stored-plugin.ts";
import type { Events, Job } from "../shared/events.ts";
import type { ParameterSchema } from "../shared/plugin.ts";
import { messageOf } from "../shared/problem.ts";
import type { CellSpec } from "../shared/smartbook.ts";
import { looseSettings } from "../shared/smartbooks/loose-settings.ts";
import { cellSettings } from "../shared/smartbooks/settings.ts";
import { slug } from "../shared/words.ts";
import type { SmartbookServices } from "../smartbooks/services.ts";
import type { Smartbooks } from "../smartbooks/smartbooks.ts";

export type ToolServices = SmartbookServices & { smartbooks: Smartbooks; plugins: Plugins; events: Events };

export const smartbookOrigin = "smartbook:";

/** Makes a Smartbook a plugin with one tool, whose parameters are its inputs. */
export function addSmartbookTool(
  { smartbooks, plugins }: ToolServices,
  origin: string,
  options: { alias?: string; description?: string; time_limit_seconds: number },
  job: Job,
): Promise<StoredPlugin> {
  const { title } = smartbooks.library.record(origin.slice(smartbookOrigin.length));
  const previous = plugins.all.find((plugin) => plugin.origin === origin);
  const plugin: StoredPlugin = {
    ...options,
    id: randomUUID(),
    kind: "smartbook",
    name: slug(options.alias ?? previous?.name ?? title, "smartbook"),
    origin,
    root: "",
    isLinked: false,
    fingerprint: "",
    notes: [],
    resources: [],
    published: [],
    tools: [],
    faults: [],
  };
  return plugins.accept({ ...plugin, ...toolsOf(smartbooks, plugin) }, job);
}

/** Lets plugins run Smartbooks, and keeps each tool's parameters in step with its Smartbook's inputs. */
export function offerSmartbooksAsTools(services: ToolServices): void {
  const { plugins, smartbooks, events } = services;
  plugins.runSmartbook = async (uuid, call) =>
    (await import("./smartbook-tool-run.ts")).runAsTool(services, uuid, call);
  events.subscribe((event) => {
    if (event.topic !== "smartbook") return;
    // Once the edit's transaction has ended.
    queueMicrotask(() => {
      if (plugins.closing.signal.aborted) return;
      for (const plugin of plugins.all.filter(({ origin }) => origin === smartbookOrigin + event.uuid)) {
        const current = JSON.parse(JSON.stringify({ ...plugin, ...toolsOf(smartbooks, plugin) })) as StoredPlugin;
        if (!isDeepStrictEqual(current, plugin))
          void plugins.save(current, { signal: plugins.closing.signal, progress() {} });
      }
    });
  });
}

function toolsOf(
  { library }: Smartbooks,
  { name, origin, description }: StoredPlugin,
): Pick<StoredPlugin, "tools" | "faults"> {
  const uuid = origin.slice(smartbookOrigin.length);
  try {
    const { title, cells } = library.document(uuid);
    const properties = Object.fromEntries(
      cells.flatMap((cell) => (cell.kind === "input" ? [[cell.name, parameterOf(cell)]] : [])),
    );
    const tool: StoredTool = {
      name: toolName(name, "run"),
      description: `${description ?? `Runs the report "${title}" on today's data.`}\nAn argument that is left out keeps the report's own value.`,
      input_schema: { type: "object", properties },
      implementation: { kind: "smartbook", uuid },
    };
    return { tools: [tool], faults: [] };
  } catch (error) {
    return { tools: [], faults: [{ message: messageOf(error) }] };
  }
}

const day = { type: "string", format: "date" };

/** Options that come from the data are not listed, because not every client may see them. */
function parameterOf({ code, title }: CellSpec): ParameterSchema {
  const { control = "text", options, of } = cellSettings.input.safeParse(looseSettings(code)).data ?? {};
  const choice = { type: "string", enum: of ? undefined : options };
  const schemas = {
    text: { type: "string" },
    number: { type: "number" },
    pick: choice,
    multi: { type: "array", items: choice },
    dates: { type: "object", properties: { start: day, end: day } },
  };
  return { ...schemas[control], description: title };
}
