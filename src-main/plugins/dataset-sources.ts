import path from "node:path";
import { quoteName, quoteText } from "../engine/quote.ts";
import { user } from "../shared/caller.ts";
import type { Job } from "../shared/events.ts";
import type { PluginFault } from "../shared/plugin.ts";
import { messageOf } from "../shared/problem.ts";
import { freeName, slug } from "../shared/words.ts";
import type { Reader } from "../sources/reader.ts";
import type { Sources } from "../sources/sources.ts";
import type { PublishedDataset, StoredPlugin, StoredTool } from "./stored-plugin.ts";
import type { Datasets } from "./yaml/datasets.ts";
import { describeDerived } from "./yaml/derived.ts";
import { rowNumber } from "./yaml/table.ts";

export function publishedBy(pluginName: string, tools: StoredTool[]): PublishedDataset[] {
  const published = new Map<string, PublishedDataset>();
  for (const { implementation } of tools) {
    const { data: spec, dataset } = implementation.kind === "yaml" ? implementation.tool : {};
    const key = JSON.stringify({ ...spec, caseless: undefined });
    if (!spec?.derived.length || published.has(key)) continue;
    const wanted = slug(`${pluginName} ${dataset?.name ?? path.parse(spec.csv).name}`, "data");
    const name = freeName(wanted, (candidate) => published.values().some((other) => other.name === candidate));
    published.set(key, { name, citation: dataset?.source.url ?? path.basename(spec.csv), spec });
  }
  return [...published.values()];
}

export function datasetReader({ name, citation, spec }: PublishedDataset, datasets: Datasets): Reader {
  return {
    defaultName: name,
    citation,
    fetch: async (job) => void (await datasets.table(spec, job)),
    fingerprint: () => datasets.versionOf(spec),
    async load(connection, sourceName, job) {
      const { file, columns } = await datasets.table(spec, job);
      await connection.run(
        `ATTACH ${quoteText(file)} AS dataset (READ_ONLY);
         CREATE TABLE ${quoteName(sourceName)} AS SELECT ${columns.map((column) => quoteName(column.name)).join(", ")}
           FROM dataset.rows ORDER BY ${quoteName(rowNumber)};
         DETACH dataset`,
      );
      const details = columns.map((column) => {
        const derived = spec.derived.find((candidate) => candidate.name === column.name);
        return {
          description: derived && describeDerived(derived),
          unit: derived?.share_of || derived?.growth_of ? "%" : undefined,
        };
      });
      return [{ name: sourceName, columns: details }];
    },
  };
}

/** Makes a plugin's sources match its published datasets. Returns what could not be done. */
export async function syncSources(sources: Sources, plugin: Pick<StoredPlugin, "name" | "published">, job: Job) {
  const faults: PluginFault[] = [];
  for (const source of sources.list(user)) {
    const { origin } = source;
    const isGone =
      origin.kind === "plugin" &&
      origin.plugin === plugin.name &&
      !plugin.published.some(({ name }) => name === origin.dataset);
    if (isGone) await sources.remove(source);
  }
  for (const { name } of plugin.published) {
    await sources
      .add({ kind: "plugin", plugin: plugin.name, dataset: name }, undefined, job, { force: true })
      .catch((error: unknown) => faults.push({ message: `The table ${name} could not be added. ${messageOf(error)}` }));
  }
  return faults;
}
