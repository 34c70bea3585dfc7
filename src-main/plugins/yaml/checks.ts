import type { PluginFault } from "../../shared/plugin.ts";
import { messageOf } from "../../shared/problem.ts";
import type { KeyPath, YamlDocument } from "./read-file.ts";
import type { Field, YamlFile } from "./spec.ts";
import { columnOf, numberColumnOf, type Table } from "./table.ts";
import { rowColumnsIn, templateFault } from "./template.ts";

const responseNames = {
  aggregate: ["result"],
  row_list: ["count", "list"],
  top_row: ["result", "details", "row"],
  unique_values: ["count", "list"],
  sql: ["result", "count", "list", "row"],
};

function fieldsOf({ tool }: YamlFile): [KeyPath, Field][] {
  const [key, fields] = "columns" in tool ? ["columns", tool.columns] : ["show", "show" in tool ? tool.show : []];
  return fields.map((field, index) => [[key, index], field]);
}

export function templateFaults(file: YamlFile, document: YamlDocument): PluginFault[] {
  const { tool, engine } = file;
  const own = engine === "sql" ? file.tool.parameters.map(({ name }) => name) : ["filter_label"];
  const templates: [KeyPath, string | undefined, string[]][] = [
    [["response"], tool.response, [...responseNames[engine], ...own, "source"]],
    [["format"], "format" in tool ? tool.format : undefined, ["result"]],
  ];
  for (const [keys, { format }] of fieldsOf(file)) templates.push([[...keys, "format"], format, ["result"]]);
  for (const [index, { label, type, param }] of (engine === "sql" ? [] : file.tool.filters).entries()) {
    const names = type === "int_range" ? [`${param}_from`, `${param}_to`] : ["value"];
    for (const text of typeof label === "object" ? Object.values(label) : [label])
      templates.push([["filters", index, "label"], text, names]);
  }
  return templates.flatMap(([keys, text = "", names]) => {
    const fault = templateFault(text, names);
    return fault ? [document.faultAt(["tool", ...keys], `${String(keys.at(-1))}: ${fault}`)] : [];
  });
}

export function dataFaults(file: YamlFile, table: Table, document: YamlDocument): PluginFault[] {
  if (file.engine === "sql") return [];
  const { tool } = file;
  const uses: [KeyPath, column: string, isNumber?: boolean][] = [];
  if ("column" in tool) uses.push([["column"], tool.column, "aggregation" in tool && tool.aggregation !== "count"]);
  if ("sort" in tool && tool.sort) uses.push([["sort", "column"], tool.sort.column]);
  for (const [keys, { column }] of fieldsOf(file)) uses.push([[...keys, "column"], column]);
  for (const column of rowColumnsIn(tool.response ?? "")) uses.push([["response"], column]);
  for (const [index, { column, type }] of tool.filters.entries())
    uses.push([["filters", index, "column"], column, type !== "str"]);
  return uses.flatMap(([keys, column, isNumber]) => {
    try {
      (isNumber ? numberColumnOf : columnOf)(table, column);
      return [];
    } catch (error) {
      return [document.faultAt(["tool", ...keys], messageOf(error))];
    }
  });
}
