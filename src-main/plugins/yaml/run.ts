import type { Session } from "../../engine/query-database.ts";
import { translator } from "../../shared/messages.ts";
import { Problem } from "../../shared/problem.ts";
import { unlessAborted } from "../../shared/promises.ts";
import type { ToolCall } from "../tool-call.ts";
import type { ToolOutput } from "../tool-output.ts";
import { answer, type Answer, spaced } from "./engines.ts";
import { messages } from "./messages.ts";
import { argumentsFor, parametersOf } from "./parameters.ts";
import { Selection } from "./selection.ts";
import type { YamlTool } from "./spec.ts";
import { boundValues, selectFrom, sqlAnswer } from "./sql-engine.ts";
import type { Table } from "./table.ts";
import { render } from "./template.ts";

/** YAML holds no code, so it runs in the owner's own engine, on a database that sees only its dataset. */
export async function runYamlTool(file: YamlTool, call: ToolCall): Promise<ToolOutput> {
  if (file.fault) throw new Problem("plugin-failed", file.fault);
  const { engine, datasets } = call;
  const values = argumentsFor(parametersOf(file), call.input);
  const t = translator(messages, call.language);
  const source = file.dataset?.source.url ?? "";
  const sources = source ? [source] : [];
  const onDataset = <T>(table: Table, work: (session: Session) => Promise<T>) =>
    engine.use([{ name: "dataset", file: table.file }], call.signal, work);
  // A long download goes on past the call's time limit, so that a later call finds it done.
  const reading = { signal: call.closing, progress: call.progress };
  const table = file.data && (await unlessAborted(datasets.table(file.data, reading), call.signal));
  const output = ({ variables, usual, table: cells }: Answer, filter_label = ""): ToolOutput => ({
    text:
      file.tool.response === undefined
        ? usual.trimEnd()
        : render(file.tool.response, { ...variables, filter_label, source }),
    sources,
    ...(cells && { table: cells }),
  });
  const forced = (text: string): ToolOutput => ({ text, sources, force: text });

  if (file.engine === "sql") {
    const bound = boundValues(file, values);
    const result = table
      ? await onDataset(table, (session) => selectFrom(session, file, bound))
      : await call.query(file.tool.sql, bound);
    if (result.rows.length === 0) return forced(t("none", { label: "" }));
    return output(sqlAnswer(file, result, values, t));
  }
  return onDataset(table as Table, async (session) => {
    const rows = new Selection(session, table as Table, file.tool.filters, values, t);
    const found = await answer(file, rows);
    const refusal = !found || found.isEmpty ? await rows.refusal() : undefined;
    if (refusal && found) throw new Problem("invalid-input", refusal);
    return found ? output(found, rows.label) : forced(refusal ?? t("none", { label: spaced(rows.label) }));
  });
}
