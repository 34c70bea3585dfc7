import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, it } from "vitest";
import { noPrivacy } from "../../src-main/shared/privacy.ts";
import { browser } from "../support/oauth.ts";
import { testOwner } from "../support/owner.ts";
import { bearer, callTool, oauthSteps, send } from "../support/raw-http.ts";

async function setUp() {
  // The provider reads the machine's clock.
  const cifra = await testOwner({ now: new Date().toISOString() });
  const statusWith = async (token: string) => (await callTool(cifra, bearer(token))).status;
  return { cifra, statusWith, ...oauthSteps(cifra) };
}

it("leads a client from /mcp to a server that requires PKCE", async () => {
  const { cifra } = await setUp();
  const { url } = cifra.services.host;
  const challenge = (await callTool(cifra, {})).headers["www-authenticate"] ?? "";
  const resource = await (await fetch(/resource_metadata="(.*?)"/.exec(challenge)?.[1] ?? "")).json();
  expect(resource).toMatchObject({ resource: `${url}/mcp`, authorization_servers: [url] });
  expect(JSON.parse((await send(cifra, "GET", "/.well-known/oauth-authorization-server")).text)).toMatchObject({
    issuer: url,
    code_challenge_methods_supported: ["S256"],
    response_types_supported: ["code"],
    client_id_metadata_document_supported: true,
  });
});

it("keeps a grant across a restart on another port, with no token in any file", async () => {
  const { cifra, signIn, refresh, statusWith } = await setUp();
  const first = await signIn();
  expect(first).toMatchObject({ scope: "query python plugins save", expires_in: 3600 });
  await cifra.restart();
  expect(await statusWith(first.access_token)).toBe(200);
  const second = await refresh(first);
  expect(await statusWith(second.access_token)).toBe(200);
  const files = readdirSync(cifra.home.folder, { withFileTypes: true, recursive: true }).filter((file) =>
    file.isFile(),
  );
  const saved = files.map((file) => readFileSync(path.join(file.parentPath, file.name), "latin1")).join("");
  expect(saved).toContain("Agent");
  for (const { access_token, refresh_token } of [first, second]) {
    expect([saved.includes(access_token), saved.includes(refresh_token)]).toEqual([false, false]);
  }
});

it("rotates refresh tokens, and ends the grant when an old one is used again", async () => {
  const { cifra, signIn, refresh, statusWith } = await setUp();
  const first = await signIn();
  const second = await refresh(first);
  expect(second.refresh_token).not.toBe(first.refresh_token);
  expect(await statusWith(second.refresh_token)).toBe(401);
  expect(await refresh(first)).toMatchObject({ error: "invalid_grant" });
  expect(await statusWith(second.access_token)).toBe(401);
  expect((await cifra.call("list_clients", {})).clients).toEqual([]);
});

it("ends a grant at once when the client or the user revokes it", async () => {
  const { cifra, signIn, refresh, post, statusWith } = await setUp();
  const [one, other] = [await signIn(), await signIn()];
  await post("/oauth/revoke", { client_id: other.client_id, token: one.refresh_token });
  expect(await statusWith(one.access_token)).toBe(200);
  await post("/oauth/revoke", { client_id: one.client_id, token: one.refresh_token });
  expect([await statusWith(one.access_token), await statusWith(other.access_token)]).toEqual([401, 200]);
  await cifra.call("revoke_client", { name: "Agent 2" });
  expect(await statusWith(other.access_token)).toBe(401);
  expect(await refresh(other)).toMatchObject({ error: "invalid_grant" });
});

it("grants nothing to whoever merely reaches the port, or guesses codes", async () => {
  const { cifra, register, address } = await setUp();
  const visit = browser();
  const page = await visit(address((await register({ client_name: "<b>Agent</b>" })).client_id));
  const [waiting] = cifra.services.consents.waiting;
  expect(page.text).toContain("&lt;b&gt;Agent");
  expect(page.text).not.toContain(waiting?.kind === "connect" ? waiting.code : "");
  expect((await visit(page.url)).url).toEqual(page.url);
  const guess = () => visit(page.url, { method: "POST", body: `code=${waiting?.id}` });
  for (let tries = 0; tries < 4; tries++) expect((await guess()).status).toBe(403);
  expect(Object.fromEntries((await guess()).url.searchParams)).toMatchObject({ error: "access_denied" });
  expect(cifra.services.clients.list()).toEqual([]);
});

it("gives what the user chose in the window, and asks again at the next sign-in", async () => {
  const { cifra, register, address, exchange } = await setUp();
  const { client_id } = await register();
  const visit = browser();
  const page = await visit(address(client_id, { scope: "query save offline_access" }));
  const [waiting] = cifra.services.consents.waiting;
  expect(waiting).toMatchObject({ asked_by: "Agent", scopes: ["query", "save"] });
  const access = { scopes: ["query" as const], sourceIds: [], privacy: noPrivacy };
  await cifra.call("answer_consent", { id: waiting?.id ?? "", allow: true, access });
  expect((await browser()(page.url)).status).toBe(400);
  expect(await exchange(client_id, (await visit(page.url)).url)).toMatchObject({ scope: "query" });
  expect(cifra.services.clients.list()).toMatchObject([access]);
  expect((await visit(address(client_id, { scope: "query" }))).url.pathname).toContain("/oauth/consent/");
  expect((await visit(address(client_id, { prompt: "none" }))).url.searchParams.has("code")).toBe(false);
});

it("holds a token to the scopes that it was refreshed with", async () => {
  const { cifra, signIn, refresh } = await setUp();
  const { access_token } = await refresh(await signIn(), { scope: "save" });
  expect((await callTool(cifra, bearer(access_token))).text).toContain("missing-scope");
});

it("refuses a missing or wrong proof key, another resource, and a code that was used", async () => {
  const { cifra, register, address, consent, exchange, statusWith } = await setUp();
  const { client_id } = await register();
  const errorWith = async (changes: Record<string, string>) =>
    (await browser()(address(client_id, changes))).url.searchParams.get("error");
  expect(await errorWith({ code_challenge: "", code_challenge_method: "" })).toBe("invalid_request");
  expect(await errorWith({ code_challenge_method: "plain" })).toBe("invalid_request");
  expect(await errorWith({ resource: `${cifra.services.host.url}/other` })).toBe("invalid_target");
  const back = await consent(address(client_id));
  expect(await exchange(client_id, back, { code_verifier: "x".repeat(43) })).toMatchObject({ error: "invalid_grant" });
  const { access_token } = await exchange(client_id, back);
  expect(await statusWith(access_token)).toBe(200);
  expect(await exchange(client_id, back)).toMatchObject({ error: "invalid_grant" });
  expect(await statusWith(access_token)).toBe(401);
});

it.each(["127.0.0.1", "localhost"])(
  "accepts any port for a callback registered on %s, but no other path",
  async (name) => {
    const { register, address, consent, exchange } = await setUp();
    const { client_id } = await register({ redirect_uris: [`http://${name}:5000/callback`], application_type: "web" });
    for (const redirect_uri of ["http://localhost:5001/callback", "http://127.0.0.1:5002/callback"]) {
      expect(await exchange(client_id, await consent(address(client_id, { redirect_uri })))).toMatchObject({
        status: 200,
      });
    }
    const elsewhere = await browser()(address(client_id, { redirect_uri: `http://${name}:5000/other` }));
    expect(elsewhere).toMatchObject({ status: 400, text: expect.stringContaining("redirect_uri") });
  },
);

it("accepts an application's own scheme as a callback, but not one that runs or reads", async () => {
  const { register, address, consent, exchange } = await setUp();
  const redirect_uri = "cursor://anysphere.cursor-mcp/oauth/callback";
  const client = await register({ redirect_uris: [redirect_uri], token_endpoint_auth_method: "client_secret_post" });
  expect(client).not.toHaveProperty("client_secret");
  const back = await consent(address(client.client_id, { redirect_uri }));
  expect(await exchange(client.client_id, back)).toMatchObject({ status: 200 });
  for (const uri of [
    "javascript:alert(1)",
    "data:text/html,x",
    "file:///callback",
    "http://foreign.example/callback",
  ]) {
    expect(await register({ redirect_uris: [uri] })).toMatchObject({ error: "invalid_redirect_uri" });
  }
});

it("forgets the oldest registrations that were never allowed, and no others", async () => {
  const { signIn, register, refresh, address } = await setUp();
  const [allowed, idle] = [await signIn(), await register()];
  for (let count = 0; count < 200; count++) await register();
  expect((await browser()(address(idle.client_id))).status).toBe(400);
  expect(await refresh(allowed)).toMatchObject({ status: 200 });
});
