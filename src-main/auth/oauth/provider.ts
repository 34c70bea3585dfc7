import { generateKeyPairSync } from "node:crypto";
import Provider, { type ClientMetadata, errors, interactionPolicy } from "oidc-provider";
import type { Services } from "../../operations/services.ts";
import { newSecret } from "../../secrets/tokens.ts";
import { ClientScope, defaultScopes } from "../../shared/caller.ts";
import { consentLifeMs } from "../../shared/consent.ts";
import { errorPage, pageHeaders } from "./pages.ts";
import { adapterFor } from "./records.ts";

export const grantLifeSeconds = 365 * 86_400;
const authorizationPath = "/oauth/authorize";

/** OAuth 2.1 for public clients, with one resource: this server's /mcp. */
export function createProvider(services: Services): Provider {
  const { host, clients } = services;
  const resources = [host.url, otherLoopback(host.url)].map((origin) => `${origin}/mcp`);
  const provider = new Provider(host.url, {
    adapter: (model: string) => adapterFor(services, model),
    // Tokens are opaque and nothing signed outlives a sign-in, so no key needs keeping, with or without a keychain.
    jwks: { keys: [generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({ format: "jwk" })] },
    cookies: {
      keys: [newSecret()],
      names: { session: "cifra_session", interaction: "cifra_sign_in", resume: "cifra_resume" },
    },
    routes: {
      authorization: authorizationPath,
      token: "/oauth/token",
      registration: "/oauth/register",
      revocation: "/oauth/revoke",
      jwks: "/oauth/keys",
      end_session: "/oauth/end-session",
    },
    scopes: [...ClientScope.options, "offline_access"],
    responseTypes: ["code"],
    clientAuthMethods: ["none"],
    clientDefaults: { id_token_signed_response_alg: "ES256", token_endpoint_auth_method: "none" },
    clientBasedCORS: () => false,
    extraClientMetadata: {
      properties: ["as_public_client"],
      validator: (_context, _key, _value, all) => asPublic(all),
    },
    features: {
      devInteractions: { enabled: false },
      dPoP: { enabled: false },
      pushedAuthorizationRequests: { enabled: false },
      rpInitiatedLogout: { enabled: false },
      userinfo: { enabled: false },
      registration: { enabled: true, issueRegistrationAccessToken: false },
      revocation: { enabled: true, allowedPolicy: (_, client, token) => token.clientId === client.clientId },
      clientIdMetadataDocument: { enabled: true, ack: "draft-03", allowFetch: (_, url) => mayFetch(services, url) },
      resourceIndicators: {
        enabled: true,
        defaultResource: (_context, _client, oneOf) => oneOf?.[0] ?? `${host.url}/mcp`,
        useGrantedResource: () => true,
        getResourceServerInfo(_, resource) {
          if (!resources.includes(resource)) throw new errors.InvalidTarget(`The only resource is ${host.url}/mcp.`);
          return { scope: ClientScope.options.join(" "), accessTokenFormat: "opaque" };
        },
      },
    },
    // The provider's own dispatcher refuses private addresses, which only a host that the user listed may have.
    fetch: (url, options) =>
      fetch(url, isListed(services, url) ? ({ ...options, dispatcher: undefined } as RequestInit) : options),
    interactions: { url: (_, { uid }) => `/oauth/consent/${uid}`, policy: [alwaysAsk()] },
    findAccount: (_, accountId) => clients.byId(accountId) && { accountId, claims: () => ({ sub: accountId }) },
    extraTokenClaims: ({ oidc }, { scopes }) => ({
      forgone: (oidc.entities.Grant?.getOIDCScope() ?? "").split(" ").filter((scope) => !scopes.has(scope)),
    }),
    issueRefreshToken: () => true,
    rotateRefreshToken: true,
    expiresWithSession: () => false,
    ttl: {
      AccessToken: 3600,
      RefreshToken: 90 * 86_400,
      Grant: grantLifeSeconds,
      Interaction: consentLifeMs / 1000,
      Session: 60,
    },
    renderError(context, { error, error_description }) {
      context.set(pageHeaders);
      context.body = errorPage(context.get("accept-language"), error_description ?? error);
    },
  });

  // A client may register one name of the loopback address and use the other.
  const client = provider.Client.prototype;
  // oxlint-disable-next-line typescript/unbound-method -- It is called with its client below.
  const isRegistered = client.redirectUriAllowed;
  client.redirectUriAllowed = function (uri) {
    return isRegistered.call(this, uri) || isRegistered.call(this, otherLoopback(uri));
  };

  provider.use((context, next) => {
    if (context.path === authorizationPath) {
      const asked = ClientScope.options.filter((scope) => String(context.query.scope).split(" ").includes(scope));
      context.query = { ...context.query, scope: (asked.length > 0 ? asked : defaultScopes).join(" ") };
    }
    return next();
  });
  provider.on("server_error", (_, error) => console.error(error));
  return provider;
}

function otherLoopback(uri: string): string {
  return uri.replace(/^http:\/\/(localhost|127\.0\.0\.1)(?=[:/]|$)/, (_, name) =>
    name === "localhost" ? "http://127.0.0.1" : "http://localhost",
  );
}

/** Every client is a program on this machine, which can keep no secret. Addresses that Cifra might fetch are dropped. */
function asPublic(metadata: Partial<ClientMetadata>): void {
  const dropped = ["client_secret", "client_secret_expires_at", "jwks", "jwks_uri", "sector_identifier_uri", "scope"];
  for (const key of dropped) delete metadata[key];
  Object.assign(metadata, {
    application_type: "native",
    token_endpoint_auth_method: "none",
    grant_types: ["authorization_code", "refresh_token"],
    response_types: ["code"],
  });
}

function alwaysAsk(): interactionPolicy.Prompt {
  const { Prompt, Check } = interactionPolicy;
  const isUnanswered = new Check("unanswered", "The user must consent.", ({ oidc }) => !oidc.result?.consent);
  return new Prompt({ name: "consent", requestable: true }, isUnanswered);
}

/** CIFRA_OAUTH_HOSTS, if set, names the only hosts whose metadata documents are fetched. */
function mayFetch(services: Services, url: string): boolean {
  return services.env.CIFRA_OAUTH_HOSTS === undefined || isListed(services, url);
}

function isListed({ env }: Services, url: string | URL | Request): boolean {
  const { host } = new URL(url instanceof Request ? url.url : url);
  return (env.CIFRA_OAUTH_HOSTS ?? "").split(",").some((listed) => listed.trim() === host);
}
