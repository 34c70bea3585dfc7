import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, it, onTestFinished } from "vitest";
import { obtainUv, wheelDigests } from "../../src-main/python/uv.ts";
import { type Caller, defaultScopes } from "../../src-main/shared/caller.ts";
import { scratchFolder } from "../support/folders.ts";
import { ownerWithModel } from "../support/owner-with-model.ts";
import { sharedPython } from "../support/python.ts";
import { pythonThread } from "./support.ts";

const client: Caller = { id: "client", name: "client", scopes: defaultScopes, sourceIds: "all" };

it("reads dataframes and tables, and gives rows, print and figures that SQL and later cells build on", async () => {
  const { cifra, thread_uuid, sql, python } = await pythonThread();
  await cifra.addFile("sales.csv", "region,amount\nNorth,1200.50\nSouth,7\nNorth,300\n");
  await sql("big", "FROM sales WHERE amount > 100");

  const code =
    "print('año', len(sales))\nby_region = big.groupby('region').amount.sum()\nby_region.plot.bar()\nby_region";
  const cell = await python(code, "totals");
  expect(cell).toMatchObject({
    kind: "python",
    output: "año 3\n",
    figure_count: 1,
    sources: ["sales.csv"],
    status: "pending",
  });
  const { figures } = await cifra.call("get_figures", { cell_uuid: cell.uuid });
  expect(Buffer.from(figures[0] ?? "", "base64").toString("latin1", 1, 4)).toBe("PNG");
  expect(await cifra.rows("SELECT region, amount::DOUBLE FROM totals", thread_uuid)).toEqual([["North", 1500.5]]);

  expect(await python("len(by_region)")).toMatchObject({ rows: [[1]], sources: ["sales.csv"] });
  expect(await python("41 + 1")).toMatchObject({ rows: [[42]], sources: [] });
  expect(await python("plt.hist([1, 2])")).toMatchObject({ output: "", figure_count: 1 });
  await python("big.drop(big.index, inplace=True)");
  expect(await python("len(big)")).toMatchObject({ rows: [[2]], warnings: [{ code: "stored-dataframe" }] });
  expect((await python("for i in range(10**5): print(i)")).output).toMatch(/^0\n1\n[^]{19000,21000}cut at/);

  await expect(python("print('before')\nx = 1\nx / 0")).rejects.toThrow(
    /line 3[^]*x \/ 0[^]*ZeroDivisionError[^]*before/,
  );
  await expect(python("bigg")).rejects.toThrow(/NameError[^]*The dataframes here are: big, totals/);
  await expect(python("def")).rejects.toThrow(/SyntaxError/);
  await expect(python("input()")).rejects.toThrow(/EOFError/);
  await expect(python("1", undefined, { caller: { ...client, scopes: ["query"] } })).rejects.toThrow(/"python" right/);
  const other = await cifra.newThread();
  await expect(cifra.call("run_python", { code: "by_region", thread_uuid: other })).rejects.toThrow(/NameError/);
});

it("gives the same result when a cell that changes an earlier variable runs again", async () => {
  const { cifra, thread_uuid, python } = await pythonThread();
  await python("rows = [1]");
  const request = { code: "rows.append(2)\nlen(rows)", name: "more", caller: client, containerUuid: thread_uuid };
  const job = { signal: new AbortController().signal, progress() {} };
  for (let run = 0; run < 2; run++) expect((await cifra.services.python.run(request, job)).frame?.head).toEqual([[2]]);
});

it("stops at the limits and on cancel, and a new kernel gets the variables back", async () => {
  const { cifra, python } = await pythonThread();
  await cifra.call("update_settings", { memoryLimitMb: 2048 });
  await python("rate = 3");
  await python("def scaled(x):\n  return x * rate");

  await expect(python("import os\nos._exit(1)")).rejects.toMatchObject({ code: "kernel-died" });
  await expect(python("np.ones(3 * 2**27)")).rejects.toMatchObject({ code: "memory-limit" });
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(new Error("stopped")), 300);
  await expect(python("while True: pass", undefined, { signal: stopper.signal })).rejects.toThrow("stopped");
  await cifra.call("update_settings", { queryTimeoutSeconds: 1 });
  await expect(python("print('started')\nwhile True: pass")).rejects.toThrow(/time limit of 1 seconds[^]*started/);
  await cifra.call("update_settings", { queryTimeoutSeconds: 60 });
  expect((await python("scaled(2)")).rows).toEqual([[6]]);
});

describe.runIf(process.platform !== "win32")("the sandbox", () => {
  it("keeps code from the user's files, the data folder, the owner's doors and its environment", async () => {
    process.env.CIFRA_TEST_KEY = "canary";
    const { cifra, python } = await pythonThread();
    const { port } = new URL(cifra.services.host.url);
    const attempts = [
      `open(${JSON.stringify(cifra.files.write("canary.txt", "canary"))})`,
      `open(${JSON.stringify(`${cifra.home.folder}/cifra.sqlite`)})`,
      `open(${JSON.stringify(`${cifra.files.folder}/new.txt`)}, 'w')`,
      "open(pd.__file__, 'a')",
      `socket.socket(socket.AF_UNIX).connect(${JSON.stringify(cifra.home.socket)})`,
      `socket.create_connection(('127.0.0.1', ${port}))`,
      "os.environ['CIFRA_TEST_KEY']",
      "os.environ['DBUS_SESSION_BUS_ADDRESS']",
    ];
    for (const attempt of attempts)
      await expect(python(`import os, socket\n${attempt}`), attempt).rejects.toThrow(/Errno|KeyError/);
    expect((await python("open('own.txt', 'w').write('mine')")).rows).toEqual([[4]]);
  });
});

it("waits for approval of a client's code where there is no sandbox", async () => {
  const { cifra, python } = await pythonThread({ CIFRA_SANDBOX: "none" });
  const { consents } = cifra.services;
  expect((await python("1")).rows).toEqual([[1]]);
  await expect(python("2", undefined, { caller: client })).rejects.toMatchObject({ code: "consent-needed" });
  expect(consents.waiting).toMatchObject([{ kind: "run-code", detail: "2" }]);
  consents.answer(consents.waiting[0]?.id ?? "", { isAllowed: true });
  expect((await python("2", undefined, { caller: client })).rows).toEqual([[2]]);
  await expect(python("3", undefined, { caller: client })).rejects.toMatchObject({ code: "consent-needed" });
  consents.answer(consents.waiting[0]?.id ?? "", { isAllowed: false });
  await expect(python("3", undefined, { caller: client })).rejects.toMatchObject({ code: "consent-denied" });
});

it("refuses a download of uv that fails its checksum", async () => {
  const files = Object.values(wheelDigests).map((sha256) => ({ url: "/uv.whl", hashes: { sha256 } }));
  const index = createServer((request, response) =>
    response.end(request.url === "/uv.whl" ? "changed" : JSON.stringify({ files })),
  );
  await once(index.listen(0, "127.0.0.1"), "listening");
  const { folder, remove } = scratchFolder();
  onTestFinished(() => (index.close(), remove()));
  const url = `http://127.0.0.1:${(index.address() as AddressInfo).port}`;
  const job = { signal: new AbortController().signal, progress() {} };
  await expect(obtainUv(folder, job, url)).rejects.toMatchObject({ code: "checksum-mismatch" });
});

it("lets the analyst run Python and cite its result", async () => {
  const { cifra } = await ownerWithModel(
    [
      { tool: "run_python", input: { code: "sales.amount.sum()", name: "total" } },
      { text: "It comes to {{total[0].value}}." },
    ],
    (url) => ({ CIFRA_MODEL: "compatible:scripted", CIFRA_MODEL_URL: url, ...sharedPython }),
  );
  expect(await cifra.ask("Where does the money mostly come from?")).toMatchObject({
    answer: expect.stringContaining("It comes to 1,507.50."),
    cells: [{ kind: "python", sources: ["sales.csv"] }],
  });
});
