import { expect } from "@playwright/test";
import { build } from "esbuild";
import { tool } from "../support/installed.ts";
import { snapshot, test } from "./fixtures.ts";

// A host made of the MCP Apps SDK's own bridge, which shows the page in a sandboxed frame.
const host = `
  import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
  globalThis.showApp = async (html, result) => {
    const frame = Object.assign(document.createElement("iframe"), { width: 760, height: 700 });
    frame.sandbox = "allow-scripts";
    document.body.replaceChildren(frame);
    const bridge = new AppBridge(null, { name: "host", version: "1" }, { serverResources: {} });
    bridge.onreadresource = (params) => globalThis.readResource(params);
    bridge.oninitialized = () => bridge.sendToolResult(result);
    await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
    frame.srcdoc = html;
  };`;

test("a host with MCP Apps shows the table and the chart in the chat", async ({ cifra, app }) => {
  await cifra.run("sample");
  const client = await cifra.connect();
  const listed: any = (await client.listTools()).tools.find(({ name }) => name === "submit_chat");
  const [{ text: html }]: any = (await client.readResource({ uri: listed._meta.ui.resourceUri })).contents;

  await app.firstWindow();
  const opened = app.waitForEvent("window");
  await app.evaluate(({ BrowserWindow }) => new BrowserWindow({ width: 800, height: 760 }).loadURL("about:blank"));
  const page = await opened;
  await page.exposeFunction("readResource", (params: { uri: string }) => client.readResource(params));
  const bundle = await build({
    stdin: { contents: host, resolveDir: import.meta.dirname },
    bundle: true,
    write: false,
  });
  await page.addScriptTag({ content: bundle.outputFiles[0]?.text });
  const show = (result: object) =>
    page.evaluate(([text, given]) => (globalThis as any).showApp(text, given), [html, result]);
  const frame = page.frameLocator("iframe");

  const { thread_uuid } = await tool(client, "create_thread");
  await show(
    await client.callTool({ name: "submit_chat", arguments: { thread_uuid, message: "top 5 products by revenue" } }),
  );
  await expect(frame.getByRole("row")).toHaveCount(6);
  await expect(frame.locator(".chart svg, .chart canvas").first()).toBeVisible();
  await snapshot(page, "chat-app");

  await show(await client.callTool({ name: "run_sql", arguments: { sql: "SELECT revenue FROM order_lines" } }));
  await expect(frame.getByText(/200 of [\d,]+ rows/)).toBeVisible();
  await expect(frame.locator(".chart svg, .chart canvas").first()).toBeVisible();
});
