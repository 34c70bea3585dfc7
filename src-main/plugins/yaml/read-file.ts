import { readFile } from "node:fs/promises";
import { isNode, LineCounter, parseDocument, visit } from "yaml";
import type { z } from "zod";
import type { PluginFault } from "../../shared/plugin.ts";
import { messageOf } from "../../shared/problem.ts";

export type KeyPath = readonly PropertyKey[];

/** A parsed file that can say on which line each of its keys is. */
export interface YamlDocument {
  content: unknown;
  faults: PluginFault[];
  faultAt(keys: KeyPath, message: string): PluginFault;
}

export async function readYaml(file: string): Promise<YamlDocument> {
  const lineCounter = new LineCounter();
  // As PyYAML reads it: a repeated key is allowed, and `<<` merges.
  const document = parseDocument(await readFile(file, "utf8"), { lineCounter, merge: true, uniqueKeys: false });
  // A key with nothing after it is as good as none.
  visit(document, { Pair: (_, { value }) => (isNode(value) && value.toJSON() === null ? visit.REMOVE : undefined) });
  const faults: PluginFault[] = document.errors.slice(0, 1).map(({ message, linePos }) => ({
    file,
    line: linePos?.[0].line,
    message: `${message.replace(/ at line \d[^]*/, "")}. Indent with spaces, and put text that has ":" or "{" in quotes.`,
  }));

  /** A missing key is placed at the nearest one above it. The top level may hold what belongs under `tool`. */
  function faultAt(keys: KeyPath, message: string): PluginFault {
    const paths = keys.flatMap((_, index) => [keys.slice(0, keys.length - index), keys.slice(1, keys.length - index)]);
    const node = paths.map((path) => path.length > 0 && document.getIn(path, true)).find(isNode);
    return { file, line: lineCounter.linePos(node?.range?.[0] ?? 0).line, message };
  }

  try {
    return { content: faults.length > 0 ? undefined : document.toJS(), faults, faultAt };
  } catch (error) {
    return { content: undefined, faults: [{ file, line: 1, message: messageOf(error) }], faultAt };
  }
}

/** The content, if it fits the schema. Otherwise the document gains a fault for each mistake. */
export function contentAs<Schema extends z.ZodType>(
  document: YamlDocument,
  schema: Schema,
  content = document.content,
) {
  if (document.faults.length > 0) return undefined;
  const parsed = schema.safeParse(content, { reportInput: true });
  for (const issue of parsed.error?.issues ?? []) document.faults.push(document.faultAt(issue.path, explain(issue)));
  return parsed.data;
}

function explain(issue: z.core.$ZodIssue): string {
  const place = issue.path.join(".");
  const key = String(issue.path.at(-1));
  if (place === "") return "It must hold the keys engine, dataset and tool.";
  if (place === "engine") {
    const given = (issue.input as { engine?: unknown }).engine;
    return `${given ? `There is no engine ${JSON.stringify(given)}` : "engine is missing"}. Write "engine:" with aggregate, row_list, top_row, unique_values or sql.`;
  }
  if (issue.input === undefined)
    return `${place} is missing. Add "${key}:"${place === key ? "" : ` under ${issue.path.slice(0, -1).join(".")}`}.`;
  if (issue.code === "invalid_value")
    return `${place} cannot be ${JSON.stringify(issue.input)}. Use ${issue.values.join(", ")}.`;
  const isBraced = issue.code === "invalid_union" && typeof issue.input === "object";
  return `${place}: ${issue.message}.${isBraced ? ' Put text that starts with "{" in quotes.' : ""}`;
}
