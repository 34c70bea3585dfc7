import { createHash, randomBytes } from "node:crypto";
import http from "node:http";
import { text } from "node:stream/consumers";
import { signInByCode } from "./oauth.ts";
import type { testOwner } from "./owner.ts";

export type TestOwner = Awaited<ReturnType<typeof testOwner>>;
type Served = Pick<TestOwner, "services">;

export interface Reply {
  status: number;
  headers: http.IncomingHttpHeaders;
  text: string;
}

/** One request to the test's owner. Unlike fetch, it sends any Host header. */
export async function send(
  cifra: Served,
  method: string,
  route: string,
  headers: object = {},
  body?: string,
): Promise<Reply> {
  const options = {
    method,
    agent: false,
    headers: { "content-type": "application/json", accept: "application/json, text/event-stream", ...headers },
  };
  const response = await new Promise<http.IncomingMessage>((resolve, reject) =>
    http
      .request(cifra.services.host.url + route, options, resolve)
      .on("error", reject)
      .end(body),
  );
  return { status: response.statusCode ?? 0, headers: response.headers, text: await text(response) };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** One call of a tool in the stateless protocol. */
export function callTool(cifra: Served, headers: object, name = "list_threads", input: object = {}): Promise<Reply> {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "test", version: "1" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input, _meta } };
  const protocol = { "mcp-protocol-version": "2026-07-28", "mcp-method": "tools/call", "mcp-name": name };
  return send(cifra, "POST", "/mcp", { ...protocol, ...headers }, JSON.stringify(body));
}

/** The steps of OAuth, one at a time, so that a test can get any of them wrong. */
export function oauthSteps(cifra: Served) {
  const verifier = randomBytes(32).toString("base64url");
  const redirect_uri = "http://127.0.0.1:5000/callback";
  const form = { "content-type": "application/x-www-form-urlencoded" };

  async function post(route: string, fields: Record<string, string>) {
    const reply = await send(cifra, "POST", route, form, new URLSearchParams(fields).toString());
    return { status: reply.status, ...JSON.parse(reply.text || "{}") };
  }
  async function register(metadata: object = {}) {
    const body = JSON.stringify({ client_name: "Agent", redirect_uris: [redirect_uri], ...metadata });
    return JSON.parse((await send(cifra, "POST", "/oauth/register", {}, body)).text);
  }
  function address(client_id: string, changes: Record<string, string> = {}) {
    const { url } = cifra.services.host;
    const code_challenge = createHash("sha256").update(verifier).digest("base64url");
    const fields = { client_id, redirect_uri, response_type: "code", code_challenge, code_challenge_method: "S256" };
    return `${url}/oauth/authorize?${new URLSearchParams({ ...fields, resource: `${url}/mcp`, ...changes }).toString()}`;
  }
  const consent = (at: string) => signInByCode(at, async () => cifra.services.consents.waiting);
  const exchange = (client_id: string, back: URL, changes: Record<string, string> = {}) =>
    post("/oauth/token", {
      grant_type: "authorization_code",
      client_id,
      code: back.searchParams.get("code") ?? "",
      code_verifier: verifier,
      redirect_uri: back.href.split("?")[0] ?? "",
      ...changes,
    });
  const refresh = ({ client_id, refresh_token }: { client_id: string; refresh_token: string }, changes = {}) =>
    post("/oauth/token", {
      grant_type: "refresh_token",
      client_id,
      refresh_token,
      resource: `${cifra.services.host.url}/mcp`,
      ...changes,
    });
  async function signIn(changes: Record<string, string> = {}) {
    const { client_id } = await register();
    return { client_id, ...(await exchange(client_id, await consent(address(client_id, changes)))) };
  }
  return { post, register, address, consent, exchange, refresh, signIn };
}
