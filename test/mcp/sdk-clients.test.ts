import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldStdio } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport as OldHttp } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { bin, mcpClient, tool } from "../support/installed.ts";
import { oauthState, signInByCode } from "../support/oauth.ts";
import { testOwner } from "../support/owner.ts";
import { bearer } from "../support/raw-http.ts";

const current = { Http: StreamableHTTPClientTransport, Stdio: StdioClientTransport };
const sdks: Record<string, { create: () => any; Http: any; Stdio: any }> = {
  "1.x": { create: () => new OldClient({ name: "test", version: "1" }), Http: OldHttp, Stdio: OldStdio },
  "2.x in protocol 2025": { create: () => mcpClient("2025"), ...current },
  "2.x in protocol 2026": { create: () => mcpClient("2026"), ...current },
};

describe.each(Object.entries(sdks))("the SDK's client, %s,", (_, { create, Http, Stdio }) => {
  async function connected(transport: unknown) {
    const client = create();
    onTestFinished(() => client.close());
    await client.connect(transport);
    return client;
  }
  const answer = async (client: any) => (await tool(client, "run_sql", { sql: "SELECT 6 * 7" })).rows;

  it("works over stdio, and is shown as connected", async () => {
    const cifra = await testOwner();
    const env = { CIFRA_HOME: cifra.home.folder };
    const client = await connected(
      new Stdio({ command: process.execPath, args: [bin, "mcp", "--client", "Desk"], env }),
    );
    expect(await answer(client)).toEqual([[42]]);
    expect((await cifra.call("list_clients", {})).clients).toMatchObject([{ name: "Desk", connected: true }]);
  });

  it("works over HTTP with a token", async () => {
    const cifra = await testOwner();
    const requestInit = { headers: bearer((await cifra.call("create_token", { name: "app" })).token) };
    const client = await connected(new Http(new URL(`${cifra.services.host.url}/mcp`), { requestInit }));
    expect(await answer(client)).toEqual([[42]]);
  });

  it.each(["127.0.0.1", "localhost"])(
    "signs in given only the address on %s, and refreshes its token",
    async (host) => {
      const cifra = await testOwner({ now: new Date().toISOString() });
      const url = new URL(`${cifra.services.host.url.replace("127.0.0.1", host)}/mcp`);
      const authProvider = oauthState();
      const first = new Http(url, { authProvider });
      await expect(connected(first)).rejects.toThrow(/unauthorized/i);
      const { searchParams } = await signInByCode(
        authProvider.saved.address,
        async () => cifra.services.consents.waiting,
      );
      await first.finishAuth(Http === OldHttp ? searchParams.get("code") : searchParams);
      const client = await connected(new Http(url, { authProvider }));
      expect(await answer(client)).toEqual([[42]]);

      const { refresh_token } = authProvider.saved.tokens;
      authProvider.saved.tokens.access_token = "lost";
      expect(await answer(client)).toEqual([[42]]);
      expect(authProvider.saved.tokens.refresh_token).not.toBe(refresh_token);
    },
  );
});
