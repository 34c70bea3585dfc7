import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import type { Services } from "../../operations/services.ts";
import { defaultScopes } from "../../shared/caller.ts";
import { resourceMetadataPath } from "../authenticate.ts";
import { limitBody } from "../body-limit.ts";

type Env = { Bindings: HttpBindings };

/**
 * Discovery and sign-in. The provider is large, and loads when a client first needs it.
 * It must stay out of the bundle: it knows its records by their classes' names, which bundling changes.
 */
export function createOAuthRoutes(services: Services): Hono<Env> {
  let loaded: ReturnType<typeof load> | undefined;
  const server = () => (loaded ??= load(services));

  const describeResource = (context: Context<Env>) =>
    context.json({
      resource: new URL("/mcp", context.req.url).href,
      resource_name: "Cifra",
      authorization_servers: [services.host.url],
      scopes_supported: defaultScopes,
      bearer_methods_supported: ["header"],
    });

  async function handOver({ env }: Context<Env>): Promise<Response> {
    await (await server()).handle(env.incoming, env.outgoing);
    return RESPONSE_ALREADY_SENT;
  }

  return new Hono<Env>()
    .get(resourceMetadataPath, describeResource)
    .get("/.well-known/oauth-protected-resource", describeResource)
    .get("/.well-known/oauth-authorization-server", handOver)
    .get("/.well-known/openid-configuration", handOver)
    .on(["GET", "POST"], "/oauth/consent/:uid", limitBody(1024), async (context) => (await server()).signIn(context))
    .all("/oauth/*", handOver);
}

async function load(services: Services) {
  const [{ createProvider }, { signInStep }] = await Promise.all([import("./provider.ts"), import("./sign-in.ts")]);
  const provider = createProvider(services);
  return { handle: provider.callback(), signIn: signInStep(services, provider) };
}
