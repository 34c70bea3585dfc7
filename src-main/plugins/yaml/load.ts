import { existsSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import type { Job } from "../../shared/events.ts";
import { faultText, type PluginFault, type PluginInfo } from "../../shared/plugin.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { sourceFilesIn } from "../source-files.ts";
import type { Installation, StoredTool } from "../stored-plugin.ts";
import { dataFaults, templateFaults } from "./checks.ts";
import { type Datasets, isUrl } from "./datasets.ts";
import { describeDerived } from "./derived.ts";
import { inputSchemaOf, parametersOf } from "./parameters.ts";
import { contentAs, readYaml, type YamlDocument } from "./read-file.ts";
import { Info, YamlFile, type YamlTool } from "./spec.ts";

const okfnPackage = /^mcp_(server|ckan)_/;

/** Reads each file as one tool, and its local data ahead of the first call. One bad file does not stop the rest. */
export async function loadYamlTools(folders: string[], { id, kind, root }: Installation, datasets: Datasets, job: Job) {
  const found = (await Promise.all(folders.map(sourceFilesIn))).flat();
  const files = found.filter(
    (file) => (kind === "yaml" ? /\.ya?ml$/ : /\.yaml$/).test(file) && !/\.test\.ya?ml$/.test(file),
  );
  const documents: YamlDocument[] = [];
  const read: { tool: YamlTool; document: YamlDocument }[] = [];
  let info: (PluginInfo & { name?: string }) | undefined;
  for (const file of files) {
    const document = await readYaml(file);
    documents.push(document);
    const content = document.content as Record<string, object | undefined> | undefined;
    if (/^plugin\.ya?ml$/.test(path.basename(file)) && !content?.engine) {
      info = contentAs(document, Info.extend({ name: z.string().optional() }));
      continue;
    }
    // okfn's own example has these two at the top level.
    const tool = content?.tool && { filters: content.filters, response: content.response, ...content.tool };
    const parsed = contentAs(document, YamlFile, tool ? { ...content, tool } : content);
    if (parsed)
      read.push({
        tool: { ...parsed, file, data: dataOf(parsed, id, [path.dirname(file), root, ...folders]) },
        document,
      });
  }

  noteCaselessColumns(read.map(({ tool }) => tool));
  for (const { tool, document } of read) {
    document.faults.push(...templateFaults(tool, document));
    tool.fault = document.faults.map(faultText).join("\n") || undefined;
    if (!tool.data || isUrl(tool.data.csv)) continue;
    // These do not disable the tool, because mending the CSV mends them.
    const faults = await datasets.table(tool.data, job).then(
      (table) => dataFaults(tool, table, document),
      (error: unknown): PluginFault[] => [document.faultAt(placeOf(error), messageOf(error))],
    );
    job.signal.throwIfAborted();
    document.faults.push(...faults);
  }

  await datasets.keepOnly(
    id,
    read.flatMap(({ tool }) => tool.data ?? []),
  );

  const packageName = files
    .flatMap((file) => path.relative(root, file).split(path.sep).slice(0, -1))
    .find((part) => okfnPackage.test(part));
  return {
    name: info?.name ?? packageName,
    info,
    tools: read.map(({ tool }) => listed(tool)),
    faults: documents.flatMap(({ faults }) => faults),
  };
}

/** The most used first. The sql engine is left out, because its table must keep the file's order. */
function noteCaselessColumns(tools: YamlTool[]): void {
  const filtered = tools.filter((tool) => tool.engine !== "sql");
  for (const sharing of Map.groupBy(filtered, ({ data }) => JSON.stringify(data)).values()) {
    const filters = sharing.flatMap(({ tool }) => tool.filters).filter(({ type }) => type === "str");
    const uses = [...Map.groupBy(filters, ({ column }) => column)].toSorted(([, a], [, b]) => b.length - a.length);
    for (const { data } of sharing) if (data) data.caseless = uses.map(([column]) => column);
  }
}

const placeOf = (error: unknown) =>
  error instanceof Problem && error.code === "invalid-derived" ? ["dataset", "derived"] : ["dataset", "source", "csv"];

function dataOf({ dataset }: YamlFile, pluginId: string, folders: string[]): YamlTool["data"] {
  if (!dataset) return undefined;
  const { csv, separator, encoding } = dataset.source;
  const places = isUrl(csv) ? [csv] : folders.map((folder) => path.resolve(folder, csv));
  const found = places.find((place) => existsSync(place)) ?? places[0] ?? csv;
  return { pluginId, csv: found, separator, encoding, derived: dataset.derived, caseless: [] };
}

function listed(tool: YamlTool): StoredTool {
  const parameters = parametersOf(tool);
  const block = (title: string, lines: string[]) =>
    lines.length > 0 ? [`${title}:\n${lines.map((line) => `  ${line}`).join("\n")}`] : [];
  const description = [
    tool.tool.description.trim(),
    ...block(
      "Args",
      parameters.flatMap(({ name, description: text }) => (text ? [`${name}: ${text}`] : [])),
    ),
    ...block(
      "Computed columns",
      (tool.data?.derived ?? []).map((column) => `${column.name}: ${describeDerived(column)}`),
    ),
  ].join("\n\n");
  return {
    name: tool.tool.name,
    description,
    input_schema: inputSchemaOf(parameters),
    implementation: { kind: "yaml", tool },
  };
}
