import type { Consent } from "../../src-main/shared/consent.ts";

/** As much of a browser as a sign-in needs: cookies, and redirects within one origin. */
export function browser() {
  const cookies = new Map<string, string>();
  return async function visit(
    address: string | URL,
    init: RequestInit = {},
  ): Promise<{ url: URL; status: number; text: string }> {
    const url = new URL(address);
    const headers = { cookie: [...cookies].map((cookie) => cookie.join("=")).join("; "), accept: "text/html" };
    const response = await fetch(url, { ...init, headers, redirect: "manual" });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
      cookies.set(name, value);
    }
    const text = await response.text();
    const location = response.headers.get("location");
    if (!location) return { url, status: response.status, text };
    const next = new URL(location, url);
    return next.origin === url.origin ? visit(next) : { url: next, status: response.status, text: "" };
  };
}

/** Signs in as the user of a headless owner does, and gives the address that the browser is sent back to. */
export async function signInByCode(address: string | URL, waiting: () => Promise<Consent[]>): Promise<URL> {
  const visit = browser();
  const page = await visit(address);
  const consent = (await waiting()).find(({ id }) => page.text.includes(id));
  if (consent?.kind !== "connect") throw new Error(`No sign-in waits: ${page.url.href} ${page.text}`);
  return (await visit(page.url, { method: "POST", body: new URLSearchParams({ code: consent.code }) })).url;
}

/** What an MCP client keeps of its OAuth state, in the shape that both generations of the SDK ask for. */
export function oauthState(clientMetadataUrl?: string) {
  const saved: Record<string, any> = {};
  const redirectUrl = "http://localhost:6274/callback";
  return {
    saved,
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: { client_name: "Test agent", redirect_uris: [redirectUrl] },
    clientInformation: () => saved.client,
    saveClientInformation: (client: unknown) => void (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens: unknown) => void (saved.tokens = tokens),
    redirectToAuthorization: (url: URL) => void (saved.address = url),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier: string) => void (saved.verifier = verifier),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (discovery: unknown) => void (saved.discovery = discovery),
  };
}
