import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type { AddressInfo, Server } from "node:net";
import path from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { installedPath } from "../../src-main/installation.ts";
import { scratchFolder } from "../support/folders.ts";
import { installedCifra, mcpClient, tool } from "../support/installed.ts";
import { browser, oauthState, signInByCode } from "../support/oauth.ts";
import { testOwner } from "../support/owner.ts";
import { bearer } from "../support/raw-http.ts";

const command = (name: string) => installedPath("node_modules/.bin", name);

/** An owner, a token for it, and a scratch home for the other program's own files. */
async function setUp() {
  const cifra = await testOwner();
  const { token } = await cifra.call("create_token", { name: "app" });
  const { folder } = cifra.files;
  const env = { HOME: folder, PATH: process.env.PATH ?? "" };
  const run = (name: string, ...args: string[]) =>
    new Promise<string>((resolve) =>
      execFile(process.execPath, [command(name), ...args], { env, cwd: folder }, (_, stdout, stderr) =>
        resolve(stdout || stderr),
      ),
    );
  return { token, folder, env, run, url: `${cifra.services.host.url}/mcp` };
}

async function listen(server: Server): Promise<string> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

it("serves mcp-remote", async () => {
  const { url, token, env } = await setUp();
  const client = mcpClient("2025");
  onTestFinished(() => client.close());
  const args = [command("mcp-remote"), url, "--header", `Authorization: Bearer ${token}`];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  expect((await tool(client, "run_sql", { sql: "SELECT 6 * 7" })).rows).toEqual([[42]]);
  const { messages } = await client.getPrompt({ name: "ask", arguments: { question: "Who buys most?" } });
  expect(messages).toMatchObject([{ content: { text: expect.stringMatching(/submit_chat.*Who buys most\?$/s) } }]);
});

it("serves MCP Inspector's command line", async () => {
  const { url, token, run } = await setUp();
  const call = ["--method", "tools/call", "--tool-name", "run_sql", "--tool-arg", "sql=SELECT 6 * 7"];
  const printed = await run("mcp-inspector", "--cli", url, "--header", `Authorization: Bearer ${token}`, ...call);
  expect(JSON.parse(printed).structuredContent.rows).toEqual([[42]]);
});

const everywhere = [
  "tools-list",
  "resources-list",
  "prompts-list",
  "server-sse-multiple-streams",
  "dns-rebinding-protection",
];

// The other scenarios call the suite's own fixture tools, or features that Cifra does not declare.
it.each([
  ["2025-11-25", [...everywhere, "server-initialize", "server-session-lifecycle", "ping"]],
  [
    "2026-07-28",
    [...everywhere, "server-stateless", "caching", "http-header-validation", "sep-2164-resource-not-found"],
  ],
])("passes the conformance scenarios for %s that apply", { timeout: 90_000 }, async (revision, scenarios) => {
  const { url, token, run, folder } = await setUp();
  // The suite sends no token, so a proxy adds one. Any Host or Origin but the proxy's own passes through unchanged.
  const proxy = await listen(
    http.createServer((request, response) => {
      const headers = { ...request.headers, ...bearer(token) };
      for (const name of ["host", "origin"] as const) headers[name] &&= headers[name].replace(proxy, new URL(url).host);
      const onward = http.request(url, { method: request.method, headers }, (reply) => {
        response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
        reply.pipe(response);
      });
      request.pipe(onward.on("error", () => response.destroy()));
      response.once("close", () => onward.destroy());
    }),
  );
  await run(
    "conformance",
    "server",
    "--url",
    `http://${proxy}/mcp`,
    "--suite",
    "all",
    "--spec-version",
    revision,
    "-o",
    "out",
  );
  for (const scenario of scenarios) {
    const [file = scenario] = globSync(`out/server-${scenario}-2*/checks.json`, { cwd: folder });
    const checks: { status: string; errorMessage?: string }[] = JSON.parse(
      readFileSync(path.join(folder, file), "utf8"),
    );
    const lacksFixture = /^Not testable: server does not list the diagnostic tool/;
    expect(
      checks.filter(({ status, errorMessage = "" }) => status === "FAILURE" && !lacksFixture.test(errorMessage)),
    ).toEqual([]);
    expect(
      checks.map(({ status }) => status),
      scenario,
    ).toContain("SUCCESS");
  }
});

it("signs in a client by its metadata document, with no keychain", async () => {
  const files = scratchFolder();
  onTestFinished(files.remove);
  const [key = "", cert = ""] = ["key.pem", "cert.pem"].map((name) => path.join(files.folder, name));
  const request =
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  execFileSync("openssl", [...request.split(" "), "-keyout", key, "-out", cert], { stdio: "ignore" });
  const fetched: unknown[] = [];
  const serveDocument = () =>
    listen(
      https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, ({ headers, url }, response) => {
        fetched.push(headers.host);
        const client_id = `https://${headers.host}${url}`;
        response.end(
          JSON.stringify({ client_id, client_name: "Editor", redirect_uris: ["http://localhost/callback"] }),
        );
      }),
    );
  const [listed, unlisted] = [await serveDocument(), await serveDocument()];
  const DBUS_SESSION_BUS_ADDRESS = `unix:path=${files.folder}/no-bus`;
  const cifra = installedCifra({ NODE_EXTRA_CA_CERTS: cert, CIFRA_OAUTH_HOSTS: listed, DBUS_SESSION_BUS_ADDRESS });
  onTestFinished(cifra.close);
  expect(await cifra.json("token", "create", "app")).toMatchObject({ in_keychain: false });

  const authProvider = oauthState(`https://${listed}/client.json`);
  const transport = () => new StreamableHTTPClientTransport(new URL(`${cifra.runtime().url}/mcp`), { authProvider });
  const first = transport();
  await expect(mcpClient("2026").connect(first)).rejects.toThrow(/unauthorized/i);
  const { address } = authProvider.saved;
  await first.finishAuth(
    (await signInByCode(address, async () => (await cifra.json("consent")).consents)).searchParams,
  );
  const client = mcpClient("2026");
  await client.connect(transport());
  expect((await tool(client, "run_sql", { sql: "SELECT 1" })).rows).toEqual([[1]]);
  await client.close();
  expect((await cifra.json("token", "list")).clients[1]).toMatchObject({ name: `Editor (${listed})`, kind: "oauth" });

  address.searchParams.set("client_id", `https://${unlisted}/client.json`);
  expect((await browser()(address)).status).toBe(400);

  // With no list, a private address is refused.
  const open = installedCifra({ NODE_EXTRA_CA_CERTS: cert });
  onTestFinished(open.close);
  await open.run("token", "list");
  address.port = new URL(open.runtime().url).port;
  expect((await browser()(address)).status).toBe(400);
  expect(fetched).toEqual([listed]);
});
