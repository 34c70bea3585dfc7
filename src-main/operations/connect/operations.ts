import { z } from "zod";
import { appIds } from "../../shared/apps.ts";
import { Problem } from "../../shared/problem.ts";
import { accessFrom, AccessInput } from "../clients/access-input.ts";
import { presentClient, reachText } from "../clients/client-text.ts";
import { operation } from "../operation.ts";
import type { Services } from "../services.ts";
import { bridgeEntry } from "./bridge-entry.ts";
import { type KnownApp, knownApps } from "./known-apps.ts";

// A command passes its own variables, which may not be the ones that the owner started with.
const Where = z.object({ places: z.record(z.string(), z.string().optional()).optional() });
const Chosen = Where.extend({ app: z.enum(appIds) });

function appNamed({ app, places }: z.infer<typeof Chosen>, { env }: Services): KnownApp {
  const found = knownApps(places ?? env).find(({ id }) => id === app);
  if (!found) throw new Problem("unknown-app", `Cifra cannot set up "${app}".`);
  return found;
}

export const connectOperations = {
  list_apps: operation({
    scope: "manage",
    input: Where,
    async run({ places }, { services: { env, home, host } }) {
      const { statusOf } = await import("./set-up.ts");
      return {
        apps: knownApps(places ?? env).map((app) => statusOf(app, home)),
        snippet: JSON.stringify({ mcpServers: { cifra: bridgeEntry(home, "Other app") } }, null, 2),
        mcp_url: `${host.url}/mcp`,
      };
    },
    toText: ({ apps, snippet, mcp_url }) =>
      [
        ...apps.map(({ id, isInstalled, state }) => `${id}\t${isInstalled ? state.replaceAll("-", " ") : "not found"}`),
        `\nAny other client can use ${mcp_url}, or these settings:\n${snippet}`,
      ].join("\n"),
  }),

  connect_app: operation({
    scope: "manage",
    input: AccessInput.extend(Chosen.shape),
    async run(input, { services }) {
      const { clients, home } = services;
      const app = appNamed(input, services);
      const { setUp } = await import("./set-up.ts");
      const known = clients.forBridge(app.name);
      const access = accessFrom(input, known, services);
      const backup = setUp(app, home);
      return { name: app.name, file: app.file, backup, client: presentClient(clients.grant(known, access), services) };
    },
    toText: ({ name, file, backup, client }) =>
      [
        `Added Cifra to ${file}.${backup ? ` The earlier file is kept as ${backup}.` : ""}`,
        `${name} has the rights ${client.scopes.join(", ")}. It ${reachText(client)}, and may send them to its own model.`,
        `Quit ${name} fully, and open it again.`,
      ].join("\n"),
  }),

  disconnect_app: operation({
    scope: "manage",
    input: Chosen,
    async run(input, { services }) {
      const app = appNamed(input, services);
      const removed = (await import("./settings-file.ts")).removeEntry(app);
      // The application may still be running, with its bridge open.
      if (removed) await services.clients.revoke(services.clients.forBridge(app.name));
      return { name: app.name, file: app.file, removed };
    },
    toText: ({ name, file, removed }) => (removed ? `Took Cifra out of ${file}.` : `${name} was not set up.`),
  }),

  get_bundle: operation({
    scope: "manage",
    input: z.object({}),
    async run(_, { services }) {
      const bundle = (await import("./bundle.ts")).packBundle(bridgeEntry(services.home, "Claude Desktop"));
      return { base64: Buffer.from(bundle).toString("base64") };
    },
  }),

  diagnose: operation({
    scope: "manage",
    input: Where,
    run: async ({ places }, { services }) => ({
      findings: await (await import("./doctor.ts")).diagnose(services, knownApps(places ?? services.env)),
    }),
    toText: ({ findings }) =>
      findings.map(({ level, subject, message }) => `${level.padEnd(8)}${subject}: ${message}`).join("\n"),
  }),
};
