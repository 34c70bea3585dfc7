import type { HttpBindings } from "@hono/node-server";
import type { Context } from "hono";
import { LRUCache } from "lru-cache";
import type { default as Provider, Interaction, InteractionResults } from "oidc-provider";
import { typeableCode } from "../../operations/consent/consents.ts";
import type { Services } from "../../operations/services.ts";
import type { ClientScope } from "../../shared/caller.ts";
import { type Access, defaultAccess } from "../../shared/client.ts";
import type { Consent } from "../../shared/consent.ts";
import { Problem } from "../../shared/problem.ts";
import { errorPage, pageHeaders, waitingPage } from "./pages.ts";
import { grantLifeSeconds } from "./provider.ts";

interface SignIn {
  consent: Consent & { kind: "connect" };
  wrongCodes: number;
}

const maxWrongCodes = 5;

/** The step of an authorization at which the browser waits for the user's consent. */
export function signInStep(services: Services, provider: Provider) {
  const { consents, clients, host, now } = services;
  const signIns = new LRUCache<string, SignIn>({ max: 100 });

  async function signInFor({ uid, params }: Interaction): Promise<SignIn> {
    const client = await provider.Client.find(String(params.client_id));
    const known = signIns.get(uid);
    if (known) return known;
    // A name is the client's own claim; the host of a metadata document is something that it has proved.
    const provedHost = URL.parse(String(params.client_id))?.host;
    const claimed = client?.clientName?.replace(/\p{C}/gu, "").trim().slice(0, 80) || "Unnamed application";
    const subject = {
      kind: "connect" as const,
      detail: String(params.redirect_uri),
      scopes: String(params.scope).split(" ") as ClientScope[],
      code: typeableCode(8),
    };
    const name = provedHost ? `${claimed} (${provedHost.slice(-100)})` : claimed;
    const signIn = { consent: { ...consents.raise({ id: "oauth", name }, subject), ...subject }, wrongCodes: 0 };
    signIns.set(uid, signIn);
    return signIn;
  }

  async function grant({ params }: Interaction, { consent }: SignIn, chosen?: Access): Promise<InteractionResults> {
    const expiry = new Date(now().getTime() + grantLifeSeconds * 1000).toISOString();
    const { id } = clients.addOAuthClient(
      consent.asked_by,
      chosen ?? { ...defaultAccess, scopes: consent.scopes },
      expiry,
    );
    const granted = new provider.Grant({ accountId: id, clientId: String(params.client_id) });
    granted.jti = id;
    // The client's own record decides its rights from here on, so that the user can change them at any time.
    const scope = consent.scopes.filter((asked) => chosen?.scopes.includes(asked) ?? true).join(" ");
    granted.addOIDCScope(scope);
    for (const resource of [params.resource].flat()) granted.addResourceScope(String(resource), scope);
    return { login: { accountId: id, remember: false }, consent: { grantId: await granted.save() } };
  }

  return async (context: Context<{ Bindings: HttpBindings }>): Promise<Response> => {
    const { incoming, outgoing } = context.env;
    const language = context.req.header("accept-language") ?? "";
    const finish = async (result: InteractionResults) =>
      context.redirect(await provider.interactionResult(incoming, outgoing, result), 303);

    const interaction = await provider.interactionDetails(incoming, outgoing).catch(() => undefined);
    if (!interaction) {
      const reason = "This sign-in has expired, or the browser blocks cookies. Start again from the application.";
      return context.body(errorPage(language, reason), 400, pageHeaders);
    }
    if (interaction.result) return context.redirect(interaction.returnTo, 303);
    let signIn: SignIn;
    try {
      signIn = await signInFor(interaction);
    } catch (error) {
      if (error instanceof Problem) return context.body(errorPage(language, error.message), 429, pageHeaders);
      throw error;
    }

    const { id, code, asked_by: name } = signIn.consent;
    const hasTyped = context.req.method === "POST";
    const typed = hasTyped ? (new URLSearchParams(await context.req.text()).get("code") ?? "") : "";
    const isWaiting = () => consents.waiting.some((consent) => consent.id === id);
    if (hasTyped && isWaiting()) {
      if (typed.replace(/[\s-]/g, "").toUpperCase() === code) consents.answer(id, { isAllowed: true });
      else if (++signIn.wrongCodes >= maxWrongCodes) consents.answer(id, { isAllowed: false });
    }
    if (isWaiting()) {
      const page = waitingPage(language, { name, id, asksForCode: host.kind === "headless", wasWrong: hasTyped });
      return context.body(page, hasTyped ? 403 : 200, pageHeaders);
    }

    const answer = consents.take(id);
    if (answer?.isAllowed) return finish(await grant(interaction, signIn, answer.access));
    const error_description =
      signIn.wrongCodes >= maxWrongCodes ? `The code was wrong ${maxWrongCodes} times.` : "The user did not allow it.";
    return finish({ error: "access_denied", error_description });
  };
}
