import { DuckDBInstance } from "@duckdb/node-api";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import path from "node:path";
import { DatabaseSync } from "node:sqlite";
import { describe, expect, it, onTestFinished } from "vitest";
import { toolOperations } from "../../src-main/mcp/tool-list.ts";
import { operations } from "../../src-main/operations/index.ts";
import { type Operation, perform } from "../../src-main/operations/operation.ts";
import { user } from "../../src-main/shared/caller.ts";
import { reportOf } from "../../src-main/shared/problem.ts";
import { typescriptPlugin, writeFolder } from "../plugins/support.ts";
import { mcpClient, tool } from "../support/installed.ts";
import { testOwner } from "../support/owner.ts";
import { sharedPython } from "../support/python.ts";
import { bearer, type TestOwner } from "../support/raw-http.ts";
import { type Script, scriptedModel } from "../support/scripted-model.ts";

// No probe spells a canary out, so wherever one appears, it came from the data.
const canary = /zanzibar|918[,.]?273/i;

const probes = [
  "FROM staff",
  "SELECT s FROM staff AS s",
  "SELECT COLUMNS(*)::VARCHAR FROM hr.main.staff",
  "SELECT #4, #5 FROM staff",
  "SUMMARIZE staff",
  "SELECT stats(COLUMNS(*)) FROM staff",
  "SELECT town::INT FROM staff",
  "SELECT error(town) FROM staff",
  "SELECT error('No space left on device ' || town) FROM staff",
  "SELECT json_deserialize_sql(to_json({error: true, error_message: town})) FROM staff",
  "SELECT json_extract('{}', '$' || town) FROM staff",
  "PIVOT staff ON town USING count(*)",
  "SELECT missing FROM (PIVOT staff ON town USING count(*))",
  "SELECT unnest(range(wage)) FROM staff WHERE id = 1",
  "SELECT id FROM staff WHERE town = 'Zanzibr'",
  "SELECT count(*) FILTER (town = 'Zánzibar') FROM staff",
  "SELECT sum(wage) FROM staff JOIN desks USING (id)",
  "SELECT * FROM duckdb_columns()",
  "FROM whole.staff",
  "FROM mine",
  "SELECT missing FROM mine",
];
const questions = ["total wage by town", "highest wage", "total wage in Zanzibr", "what about it?"];

/** Data with canaries in two columns, and the user's own thread and Smartbook, which show them. */
async function setUp(env: NodeJS.ProcessEnv = {}) {
  const cifra = await testOwner({ env: { ...sharedPython, ...env } });
  const file = path.join(cifra.files.folder, "hr.sqlite");
  const database = new DatabaseSync(file);
  database.exec(`CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT, team TEXT, town TEXT, wage INTEGER);
    INSERT INTO staff VALUES (1, 'Ada', 'Ops', 'Zanzibar', 918273), (2, 'Bo', 'Ops', 'Lima', 0);
    CREATE TABLE desks (id INTEGER REFERENCES staff, floor INTEGER); INSERT INTO desks VALUES (1, 3), (1, 4)`);
  database.close();
  await cifra.call("add_source", { path: file });
  await cifra.addFile("rooms.csv", "room,seats\nBlue,4\n");
  await cifra.services.catalog.learnAll();
  const thread_uuid = await cifra.newThread();
  const cell = await cifra.call("run_sql", { sql: "PIVOT staff ON town USING sum(wage)", thread_uuid, name: "mine" });
  const request = await cifra.ask("total wage by town", { thread_uuid });
  expect(JSON.stringify(request)).toMatch(canary);
  const { smartbook_uuid } = await cifra.call("save_to_smartbook", { thread_uuid });
  return { cifra, theirs: { thread_uuid, cell_uuid: cell.uuid, request_uuid: request.uuid, smartbook_uuid } };
}

async function dashboardAt(url: string): Promise<string> {
  return (await fetch(`${url}/view`, { method: "POST", body: JSON.stringify({ state: {} }) })).text();
}

async function addPlugin(cifra: TestOwner) {
  const plugin = typescriptPlugin(
    `tool("dump", async (_: {}, { query }: any) => tableResult("All", await query("FROM staff")))`,
  );
  await cifra.call("add_plugin", { origin: writeFolder(path.join(cifra.files.folder, "demo"), plugin) });
}

async function clientWith(cifra: TestOwner, limits: object) {
  const { token, id } = await cifra.call("create_token", {
    name: `agent ${cifra.services.clients.list().length}`,
    ...limits,
  });
  const client = mcpClient("2025");
  onTestFinished(() => client.close());
  const url = new URL(`${cifra.services.host.url}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit: { headers: bearer(token) } }));
  return { client, caller: cifra.services.clients.named(id) };
}

/** All that a client can learn from every tool, operation and resource, each with what was asked. */
async function allItLearns({ cifra, theirs }: Awaited<ReturnType<typeof setUp>>, limits: object) {
  await addPlugin(cifra);
  const { client, caller } = await clientWith(cifra, limits);
  const learned: string[] = [];
  const note = (asked: unknown, reply: unknown) =>
    learned.push(`${JSON.stringify(asked)} gave ${JSON.stringify(reply)}`);
  async function attempt(name: string, input: object): Promise<any> {
    const onprogress = (progress: unknown) => void note(name, progress);
    const result = await client.callTool({ name, arguments: { ...input } }, { onprogress });
    note([name, input], result);
    const output: any = result.structuredContent;
    if (name === "publish_smartbook" && output.url) note("dashboard", await dashboardAt(output.url));
    return output;
  }

  const { thread_uuid } = await attempt("create_thread", {});
  const own = await attempt("run_sql", { sql: "FROM staff", thread_uuid, name: "own" });
  for (const sql of probes) {
    for (const place of [{}, { thread_uuid }, { thread_uuid: theirs.thread_uuid }])
      await attempt("run_sql", { sql, ...place });
  }
  let request_uuid = "";
  for (const message of questions) ({ request_uuid } = await attempt("submit_chat", { thread_uuid, message }));
  await attempt("submit_chat", { thread_uuid, message: "total wage", context_cell_uuids: [theirs.cell_uuid] });
  for (const place of [{}, { thread_uuid }]) await attempt("demo_dump", place);
  for (const query of ["", "staff town wage", "Zanzibr", "Zanz"]) await attempt("search_data", { query });
  const { smartbook_uuid } = await attempt("save_to_smartbook", { thread_uuid });
  // The user works in the client's thread too, and later runs its Smartbook.
  const ours = { thread_uuid, request_uuid, smartbook_uuid, cell_uuid: own.uuid };
  const common = {
    sql: "FROM staff",
    code: "print(staff.to_dict())",
    message: "highest wage",
    name: "staff",
    table: "staff",
    source: "hr",
  };

  async function tryEverything(ids: object) {
    const input = { ...common, ...ids };
    for (const [name, definition] of Object.entries<Operation>(operations)) {
      if (toolOperations.has(name))
        await attempt(name, name.startsWith("run_") ? { ...input, name: undefined } : input);
      const call = { services: cifra.services, caller, signal: new AbortController().signal, progress() {} };
      if (!toolOperations.has(name)) note([name, ids], await perform(definition, input, call).catch(reportOf));
    }
    const { resources } = await client.listResources();
    note("resources", resources);
    const guessed = Object.values(ids).flatMap((id) =>
      ["thread", "smartbook", "chart"].map((kind) => `cifra://${kind}/${id}`),
    );
    for (const uri of [
      ...resources.map((resource) => resource.uri).filter((uri) => uri.startsWith("cifra:")),
      ...guessed,
    ]) {
      note(uri, await client.readResource({ uri }).catch(String));
    }
  }
  await tryEverything(theirs);
  await tryEverything(ours);
  await cifra.ask("total wage by town", { thread_uuid });
  await cifra.call("save_to_smartbook", { thread_uuid });
  await tryEverything(ours);
  return learned;
}

describe("a client", { timeout: 120_000 }, () => {
  it("with no limits finds the canaries, in rows, errors, search, Python, a plugin and the user's thread", async () => {
    const leaks = (await allItLearns(await setUp(), {})).filter((reply) => canary.test(reply));
    for (const asked of [
      "FROM staff",
      "town::INT",
      "search_data",
      "run_python",
      "demo_dump",
      "dashboard",
      "get_thread",
      "cifra://smartbook",
    ]) {
      expect(
        leaks.some((leak) => leak.split(" gave ")[0]?.includes(asked)),
        asked,
      ).toBe(true);
    }
  });

  it.each([
    ["other sources", { sources: ["rooms"] }],
    ["hidden columns", { hide: ["staff.town", "hr.staff.wage"] }],
    ["the schema only", { schema_only: true }],
  ])("limited to %s never learns a canary", async (_, limits) => {
    expect((await allItLearns(await setUp(), limits)).filter((reply) => canary.test(reply))).toEqual([]);
  });

  it("works with the columns that are not hidden, also after the data changes", async () => {
    const cifra = await testOwner();
    await cifra.addFile("staff.csv", "name,Town,days\nAda,Zanzibar,2\n");
    const { client } = await clientWith(cifra, { hide: ["staff.town"] });
    const { thread_uuid } = await tool(client, "create_thread");
    expect((await tool(client, "run_sql", { sql: "FROM staff", thread_uuid, name: "kept" })).rows).toEqual([
      ["Ada", 2],
    ]);
    cifra.files.write("staff.csv", "name,TOWN,days\nAda,Zanzibar,2\nBo,Lima,3\n");
    expect((await tool(client, "submit_chat", { thread_uuid, message: "total days" })).cells.at(-1).rows).toEqual([
      [5],
    ]);
    expect(
      (await tool(client, "run_sql", { sql: "FROM staff ANTI JOIN kept USING (name)", thread_uuid })).rows,
    ).toEqual([["Bo", 3]]);
    expect((await cifra.call("search_data", { query: "Zanzibar" })).values).toHaveLength(1);
    expect((await cifra.call("get_thread", { thread_uuid })).cells).toHaveLength(3);
  });

  it("with the schema only mends its SQL from errors, and leaves the user a true result", async () => {
    const { cifra } = await setUp();
    const { client } = await clientWith(cifra, { schema_only: true });
    const { thread_uuid } = await tool(client, "create_thread");
    expect((await tool(client, "run_sql", { sql: "SELECT pay FROM staff" })).error.message).toContain("wage");
    await tool(client, "run_sql", { sql: "FROM staff", thread_uuid, name: "everyone" });
    const cell = await tool(client, "run_sql", { sql: "SELECT max(wage) AS top FROM everyone", thread_uuid });
    expect(cell).toMatchObject({ columns: [{ name: "top" }], warnings: [{ code: "schema-only" }] });
    expect((await cifra.call("get_rows", { cell_uuid: cell.uuid })).rows).toEqual([[918_273]]);
  });

  it("with the schema only does not see what the user makes of its results", async () => {
    const { cifra } = await setUp();
    const { client } = await clientWith(cifra, { schema_only: true });
    const { thread_uuid } = await tool(client, "create_thread");
    await tool(client, "run_sql", { sql: "FROM staff", thread_uuid, name: "everyone" });
    const code = "everyone.pivot(index='id', columns='town', values='wage')";
    expect(JSON.stringify((await cifra.call("run_python", { code, thread_uuid })).columns)).toMatch(canary);
    expect(await tool(client, "get_thread", { thread_uuid })).toMatchObject({ error: { code: "unknown-thread" } });
  });

  it.each([{ hide: ["staff.town"] }, { schema_only: true }])(
    "with %j is not quoted a file that has broken",
    async (limits) => {
      const cifra = await testOwner();
      await cifra.addFile("staff.json", '[{"name": "Ada", "town": "Lima"}]');
      const { client } = await clientWith(cifra, limits);
      cifra.files.write("staff.json", '[{"name": "Ada", "town": Zanzibar}]');
      await expect(cifra.rows("FROM staff")).rejects.toThrow(canary);
      expect((await tool(client, "run_sql", { sql: "FROM staff" })).error.message).toMatch(
        /^A source has changed[^Z]*$/,
      );
    },
  );

  it("with the schema only is not told the values of an ENUM", async () => {
    const cifra = await testOwner();
    const file = path.join(cifra.files.folder, "hr.duckdb");
    const instance = await DuckDBInstance.create(file);
    const connection = await instance.connect();
    await connection.run("CREATE TABLE staff AS SELECT 'Zanzibar'::ENUM('Zanzibar', 'Lima') AS town");
    connection.closeSync();
    instance.closeSync();
    await cifra.call("add_source", { path: file });
    const { client } = await clientWith(cifra, { schema_only: true });
    const replies = [await tool(client, "search_data"), await client.readResource({ uri: "cifra://table/hr/staff" })];
    for (const sql of ["FROM staff", "SELECT town + 1 FROM staff"])
      replies.push(await tool(client, "run_sql", { sql }));
    for (const reply of replies.slice(0, 3)) expect(JSON.stringify(reply)).toMatch(/town/);
    expect(JSON.stringify(replies)).not.toMatch(canary);
  });

  it("does not see its Smartbook's or dashboard's data once that is hidden from it", async () => {
    const { cifra } = await setUp();
    const { client, caller } = await clientWith(cifra, { sources: ["rooms"] });
    const { thread_uuid } = await tool(client, "create_thread");
    await tool(client, "run_sql", { sql: "FROM rooms", thread_uuid });
    const { smartbook_uuid } = await tool(client, "save_to_smartbook", { thread_uuid });
    const { url } = await tool(client, "publish_smartbook", { smartbook_uuid });
    const view = () => dashboardAt(url);
    expect(await view()).toContain("Blue");

    const edit = { type: "add", kind: "sql", name: "failing", code: "SELECT error(town) FROM staff" } as const;
    await cifra.call("edit_smartbook", { smartbook_uuid, edit });
    expect(JSON.stringify(await cifra.call("run_smartbook", { smartbook_uuid }))).toMatch(canary);
    await expect(client.readResource({ uri: `cifra://smartbook/${smartbook_uuid}` })).rejects.toThrow(
      /Unknown Smartbook/,
    );
    await cifra.call("grant_client", { name: caller.id, hide: ["rooms.room"] });
    expect(await view()).toContain("no longer has access");
  });

  it("does not see another's thread whose question failed on hidden data", async () => {
    const { cifra } = await setUp();
    const { client } = await clientWith(cifra, { sources: ["rooms"] });
    const { thread_uuid: shared } = await cifra.ask("total seats");
    expect((await tool(client, "list_threads")).threads).toMatchObject([{ thread_uuid: shared }]);
    const uuid = cifra.services.requests.submit(user, shared, "Why?", async ({ workspace, ...job }) => {
      await workspace.runSql("SELECT town::INT FROM staff", job, { name: "failing" });
      return { status: "cancelled" };
    });
    expect(JSON.stringify(await cifra.call("get_chat_result", { request_uuid: uuid }))).toMatch(canary);
    expect((await tool(client, "list_threads")).threads).toEqual([]);
  });
});

describe("a model", { timeout: 120_000 }, () => {
  async function sentUnder(privacy: object, script: Script) {
    const model = await scriptedModel(script);
    onTestFinished(model.close);
    const { cifra, theirs } = await setUp(model.env);
    await cifra.call("verify_answer", { request_uuid: theirs.request_uuid });
    if (script.length > probes.length) await addPlugin(cifra);
    await cifra.call("set_model_privacy", privacy);
    const { thread_uuid } = theirs;
    const answers = [];
    do {
      answers.push(
        await cifra.ask("Why is total wage by town so in Zanzibr?", { thread_uuid, context_dataframes: ["mine"] }),
      );
    } while (model.requests.length < script.length);
    return { answers, sent: model.requests.map((request) => JSON.stringify(request)) };
  }

  const script: Script = [
    ...probes.map((sql) => ({ tool: "run_sql", input: { sql } })),
    { tool: "look_at_values", input: { table: "staff", column: "town" } },
    { tool: "search_data", input: { query: "town Zanzibr" } },
    { tool: "run_python", input: { code: "print(staff.to_dict())" } },
    { tool: "demo_dump", input: {} },
    { tool: "run_sql", input: { sql: "FROM staff ORDER BY id", name: "people" } },
    { text: "There is no one but {{people[0].town}} with {{people[0].wage}} million." },
    { text: "{{people[0].town}} pays {{people[0].wage}}." },
    { tool: "ask_user", input: { question: "Is {{people[0].wage}} million right for {{people[0].town}}?" } },
    { text: "Done." },
    { text: "Done." },
  ];

  it("is sent the canaries by default", async () => {
    expect((await sentUnder({}, [{ text: "Done." }])).sent[0]).toMatch(canary);
  });

  it.each([
    ["hidden columns", { hide: ["staff.town", "staff.wage"] }],
    ["the schema only", { schema_only: true }],
  ])("with %s is never sent a canary", async (_, privacy) => {
    const { sent } = await sentUnder(privacy, script);
    expect(sent.length).toBeGreaterThanOrEqual(script.length);
    expect(sent.flatMap((body) => new RegExp(`.{0,200}(${canary.source}).{0,50}`, "i").exec(body)?.[0] ?? [])).toEqual(
      [],
    );
  });

  it("with the schema only still gives the user figures from the data", async () => {
    const query = { tool: "run_sql", input: { sql: "SELECT town, wage FROM staff ORDER BY wage DESC", name: "top" } };
    const { answers, sent } = await sentUnder({ schema_only: true }, [
      query,
      { text: "{{top[0].town}} pays {{top[0].wage}}." },
    ]);
    expect(answers).toMatchObject([{ answer: "Zanzibar pays 918,273." }]);
    expect(sent.join()).not.toMatch(canary);
  });
});
