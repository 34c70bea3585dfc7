// A trivial cell, and a million rows to Python and back, over MCP on stdio.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import { prepareEnvironment } from "../../src-main/python/environment.ts";
import { installedCifra, tool } from "../support/installed.ts";
import { sharedPython } from "../support/python.ts";
import { interleaved, reportLimit, reportRatio, timed } from "./measure.ts";

const shapes = {
  "numbers, dates and text": `i AS id, DATE '2020-01-01' + (i % 1500)::INT AS day, 'customer ' || hash(i) % 5000 AS customer,
    (hash(i, 1) % 100000) / 100 AS price, (i % 9)::INT AS quantity`,
  "money, blanks and unique text": `(hash(i) % 10000000 / 100)::DECIMAL(18, 2) AS amount, nullif(hash(i, 1) % 50, 0)::INT AS code,
    md5(i::VARCHAR) AS note, TIMESTAMP '2020-01-01' + to_seconds(i) AS at, i % 3 = 0 AS flag`,
  "doubles only": "random() AS a, random() AS b, random() AS c",
};

const bareLoop = `import sys, pandas as pd
for line in sys.stdin:
    pd.read_parquet(line.strip()).to_parquet(sys.argv[1]); print(flush=True)`;

const job = { signal: new AbortController().signal, progress() {} };
const { interpreter } = await prepareEnvironment(sharedPython.CIFRA_PYTHON_HOME, job);
const cifra = installedCifra();
const bare = spawn(interpreter, ["-c", bareLoop, path.join(cifra.files.folder, "bare.parquet")]);
const bareLines = createInterface({ input: bare.stdout });
try {
  const client = await cifra.connect();
  const { thread_uuid } = await tool(client, "create_thread");
  const cellMs = (code: string, rowCount: number) => () =>
    timed(async () => {
      const cell = await tool(client, "run_python", { code, thread_uuid });
      if (cell.row_count !== rowCount) throw new Error(JSON.stringify(cell));
    });

  const [trivialMs = 0] = await interleaved(200, [cellMs("1 + 1", 1)]);
  reportLimit("A trivial cell on a warm kernel", trivialMs, 20, "ms");

  const folder = path.join(cifra.home, "dataframes");
  for (const [index, [shape, fields]] of Object.entries(shapes).entries()) {
    const before = readdirSync(folder);
    await tool(client, "run_sql", {
      sql: `SELECT ${fields} FROM range(1000000) AS t(i)`,
      name: `big_${index}`,
      thread_uuid,
    });
    const file = path.join(folder, readdirSync(folder).find((name) => !before.includes(name)) ?? "");
    const bareMs = () => timed(() => (bare.stdin.write(`${file}\n`), once(bareLines, "line")));
    reportRatio(
      `1M rows to Python and back, ${shape}`,
      await interleaved(7, [cellMs(`big_${index}`, 1e6), bareMs]),
      1.5,
    );
  }
} finally {
  bare.kill();
  await cifra.close();
}
