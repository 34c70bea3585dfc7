import { z } from "zod";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Engine } from "../engine/engine.ts";
import type { QueryRunner } from "../query/query-runner.ts";
import { type Caller, requireScope } from "../shared/caller.ts";
import type { Warning } from "../shared/cell.ts";
import type { Events, Job } from "../shared/events.ts";
import { Problem } from "../shared/problem.ts";
import { unlessAborted } from "../shared/promises.ts";
import type { Plugins } from "./plugins.ts";
import { type StoredPlugin, type StoredTool, timeLimit } from "./stored-plugin.ts";
import type { ToolCall } from "./tool-call.ts";
import { contracted, maxRows, requireSmall, tooManyRows, type ToolOutput } from "./tool-output.ts";
import { runYamlTool } from "./yaml/run.ts";

export interface PluginServices {
  plugins: Plugins;
  engine: Engine;
  files: DataframeFiles;
  runner: QueryRunner;
  events: Events;
}

export interface ToolRequest {
  name: string;
  input: Record<string, unknown>;
  caller: Caller;
  language?: string;
}

export interface ToolResult {
  output: ToolOutput;
  /** The user's sources that it read. */
  sourceIds: string[];
  warnings: Warning[];
}

const machineLanguage = Intl.DateTimeFormat().resolvedOptions().locale;
const Reply = z.object({ output: z.unknown().optional(), invalid: z.string().optional() });

/** The one way in which a plugin's tool is called, by a client, the analyst or the window. */
export async function callTool(services: PluginServices, request: ToolRequest, job: Job): Promise<ToolResult> {
  const { name, input, caller, language = machineLanguage } = request;
  requireScope(caller, "plugins");
  const found = await services.plugins.findTool(name);
  if (!found) throw new Problem("unknown-tool", `No plugin has a tool "${name}". \`cifra plugin list\` shows them.`);
  const { plugin, tool } = found;
  const read = { sources: [] as string[], sourceIds: [] as string[], warnings: [] as Warning[] };

  const noteRead: ToolCall["noteRead"] = ({ sources, sourceIds, warnings }) => {
    read.sources.push(...sources);
    read.sourceIds.push(...sourceIds);
    read.warnings.push(...warnings.filter(({ message }) => !read.warnings.some((known) => known.message === message)));
  };

  const query: ToolCall["query"] = async (sql, values) => {
    requireScope(caller, "query");
    const result = await services.runner.run({ sql, values, caller }, job);
    const { frame, sources } = result;
    try {
      if (frame.rowCount > maxRows) throw tooManyRows();
      const { rows } = await services.runner.page(frame, { offset: 0, rows: maxRows, bytes: 30_000_000 }, job.signal);
      if (rows.length < frame.rowCount)
        throw new Problem("too-large", "The query gives more than 30 MB. Select fewer columns.");
      noteRead(result);
      return { columns: frame.columns, rows, sources };
    } finally {
      if (frame.inFile) await services.files.remove(frame.id);
    }
  };

  try {
    const { engine, plugins } = services;
    const given = { engine, datasets: plugins.datasets, closing: plugins.closing.signal, query, noteRead };
    const output = await run(plugins, plugin, tool, {
      signal: job.signal,
      progress: job.progress,
      caller,
      input,
      language,
      ...given,
    });
    output.sources = [...new Set([...output.sources, ...read.sources])];
    if (read.warnings.length > 0) output.query_warnings = read.warnings;
    requireSmall(output);
    noteFailure(services, plugin, undefined);
    return { output, sourceIds: [...new Set(read.sourceIds)], warnings: read.warnings };
  } catch (error) {
    if (!(error instanceof Problem) || job.signal.aborted) throw error;
    const problem = new Problem(error.code, `${name} failed. ${error.message}`, { cause: error });
    if (["plugin-crashed", "time-limit", "broken-contract"].includes(error.code))
      noteFailure(services, plugin, problem.message);
    throw problem;
  }
}

async function run(
  plugins: Plugins,
  plugin: StoredPlugin,
  { implementation }: StoredTool,
  call: ToolCall,
): Promise<ToolOutput> {
  const timeLimitSeconds = plugin.time_limit_seconds;
  if (implementation.kind !== "code") {
    const stopper = new AbortController();
    const timer = setTimeout(() => stopper.abort(timeLimit(timeLimitSeconds)), timeLimitSeconds * 1000);
    const signal = AbortSignal.any([call.signal, stopper.signal]);
    const limited = { ...call, signal };
    const running =
      implementation.kind === "yaml"
        ? runYamlTool(implementation.tool, limited)
        : plugins.runSmartbook(implementation.uuid, limited);
    return running.finally(() => clearTimeout(timer));
  }
  const running = await unlessAborted(plugins.processes.of(plugin), call.signal);
  const asked = running.request({
    method: "call",
    name: implementation.name,
    input: call.input,
    timeLimitSeconds,
    onQuery: ({ sql, values }) => call.query(sql, values),
  });
  const { output, invalid } = Reply.parse(await unlessAborted(asked, call.signal));
  if (invalid !== undefined) throw new Problem("invalid-input", `Invalid input. ${invalid}`);
  return contracted(output);
}

function noteFailure({ plugins, events }: PluginServices, { id }: StoredPlugin, message: string | undefined): void {
  if (plugins.failures.get(id)?.message === message) return;
  if (message) plugins.failures.set(id, { message });
  else plugins.failures.delete(id);
  events.emit({ topic: "plugin-faults" });
}

const Content = z.union([z.object({ text: z.string().max(8_000_000) }), z.object({ blob: z.string().max(8_000_000) })]);

/** A plugin's resource, if any has this address. */
export async function readResource(plugins: Plugins, uri: string, { signal }: Job) {
  for (const plugin of await plugins.current()) {
    const resource = plugin.resources.find((candidate) => candidate.uri === uri);
    if (!resource) continue;
    const running = await plugins.processes.of(plugin);
    const reading = running.request({
      method: "read",
      name: resource.key,
      timeLimitSeconds: plugin.time_limit_seconds,
    });
    const content = Content.safeParse(await unlessAborted(reading, signal));
    if (!content.success) throw new Problem("too-large", `${uri} is too large to send in one message.`);
    return { uri, mimeType: resource.mime_type, ...content.data };
  }
  return undefined;
}
