import type { Dataframe } from "../../engine/dataframe.ts";
import { quoteName } from "../../engine/quote.ts";
import { chartData } from "../../query/chart-data.ts";
import { user } from "../../shared/caller.ts";
import { chartSpec } from "../../shared/charts/chart-spec.ts";
import type { Job } from "../../shared/events.ts";
import type { DashboardOutline } from "../../shared/smartbooks/dashboard.ts";
import { tilesOf } from "../dashboards/layout.ts";
import { pythonValue } from "../notebook/input-cell.ts";
import type { SmartbookServices } from "../services.ts";
import type { Snapshot } from "../smartbooks.ts";
import { leadingRows, type NamedFrame, requireAtMost } from "./frame-rows.ts";
import { headingOf, proseOf } from "./markdown.ts";

const maxValues = 2_000_000;

const setup = `import json
import re
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display


def stored_table(text: str) -> pd.DataFrame:
    """A result as Cifra computed it, with its exact values."""
    columns, rows = json.loads(text)
    table = {}
    for index, (name, kind) in enumerate(columns):
        values = pd.Series([row[index] for row in rows], dtype=object)
        if re.fullmatch(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER", kind):
            whole = [None if value is None else int(value) for value in values]
            fits = all(value is None or abs(value) < 2**63 for value in whole)
            values = pd.Series(whole, dtype=object if not fits else "Int64" if None in whole else "int64")
        elif re.fullmatch(r"FLOAT|DOUBLE|DECIMAL\\([0-9, ]+\\)", kind):
            exact = values.map(lambda value: Decimal(str(value)), na_action="ignore")
            fits = all(not value.is_finite() or Decimal(str(float(value))) == value for value in exact.dropna())
            values = values.astype("float64") if fits else exact
        elif re.fullmatch(r"DATE|TIMESTAMP[A-Z_ ]*", kind):
            values = pd.to_datetime(values, format="ISO8601")
        table[name] = values.infer_objects() if kind == "BOOLEAN" else values
    return pd.DataFrame(table)


def as_table(result: Any) -> pd.DataFrame:
    """A Python cell's last expression, as later cells read it."""
    if isinstance(result, (pd.DataFrame, pd.Series)):
        return pd.DataFrame(result).reset_index(drop=not any(result.index.names))
    return pd.DataFrame(result) if isinstance(result, (list, dict)) else pd.DataFrame({"value": [result]})`;

/** A notebook that needs only pandas: each query's result is stored in it, and the Python cells run on those. */
export async function jupyterOf(
  services: SmartbookServices,
  snapshot: Snapshot,
  sources: DashboardOutline["sources"],
  job: Job,
) {
  const { graph, results, document } = snapshot;
  const python = graph.cells.filter(({ kind }) => kind === "python");
  const tables = await tablesReadByPython(services, snapshot, job);
  const stored = graph.cells.flatMap(({ uuid, name, kind }) => {
    const frame = kind === "python" || kind === "chart" ? undefined : results.get(uuid)?.frame;
    return frame ? [{ name, frame }] : [];
  });
  requireAtMost([...tables, ...stored], maxValues, "A Jupyter notebook");

  const cells: object[] = [];
  const add = (cell_type: "markdown" | "code", source: string, isHidden = false) => {
    const metadata = isHidden ? { jupyter: { source_hidden: true } } : {};
    cells.push({
      id: `cell-${cells.length}`,
      cell_type,
      metadata,
      source,
      ...(cell_type === "code" && { execution_count: null, outputs: [] }),
    });
  };
  // A JSON string is also a Python string, and through globals() any name will do, even "2024" or "class".
  const literal = (value: unknown) => JSON.stringify(JSON.stringify(value));
  const variable = (name: string) => (/^[a-z_]\w*_\w*$/.test(name) ? name : `globals()[${JSON.stringify(name)}]`);
  const addTable = async (name: string, frame: Dataframe) => {
    const content = [
      frame.columns.map((column) => [column.name, column.type]),
      await leadingRows(services, frame, job.signal, Infinity),
    ];
    add("code", `${variable(name)} = stored_table(${literal(content)})\n${variable(name)}`, true);
  };

  add("markdown", headingOf(document.title, sources));
  add(
    "code",
    python.some(({ reads }) => reads.includes("plt")) ? `import matplotlib.pyplot as plt\n${setup}` : setup,
    true,
  );
  for (const { name, frame } of tables) await addTable(name, frame);
  const charts = new Map(
    tilesOf(snapshot).map(({ cell, chart, outline }) => [cell, outline.show === "chart" ? chart : undefined]),
  );
  for (const cell of graph.order) {
    const result = results.get(cell.uuid);
    if (!result) continue;
    const { frame, input } = result;
    add("markdown", proseOf(cell, result));
    if (input) add("code", `${variable(cell.name)} = json.loads(${literal(pythonValue(input))})`);
    if (cell.kind === "python") add("code", cell.code);
    if (cell.kind === "python" && frame) add("code", `${variable(cell.name)} = as_table(_)`, true);
    else if (frame && cell.kind !== "chart") await addTable(cell.name, frame);
    const chart = charts.get(cell);
    if (!frame || !chart || chart.type === "headline") continue;
    const spec = {
      ...chartSpec(await chartData(services, frame, chart, job.signal), { locale: "en" }),
      $schema: undefined,
    };
    add("code", `display({"application/vnd.vegalite.v5+json": json.loads(${literal(spec)})}, raw=True)`, true);
  }
  const metadata = {
    kernelspec: { name: "python3", display_name: "Python 3", language: "python" },
    language_info: { name: "python" },
  };
  return JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata, cells }, null, 1);
}

async function tablesReadByPython({ sources, runner, cells }: SmartbookServices, { graph }: Snapshot, job: Job) {
  const names = new Set(graph.cells.flatMap(({ kind, reads }) => (kind === "python" ? reads : [])));
  const tables: NamedFrame[] = [];
  for (const name of names) {
    if (graph.named(name) || !sources.viewFor(user).hasTable(name)) continue;
    const { frame } = await runner.run({ sql: `FROM ${quoteName(name)}`, caller: user }, job);
    cells.release(frame);
    tables.push({ name, frame });
  }
  return tables;
}
