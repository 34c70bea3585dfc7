import { z } from "zod";
import { user } from "../shared/caller.ts";
import type { ServerOrigin, Source } from "../shared/source.ts";
import { freeName, slug } from "../shared/words.ts";
import { addressText, parseAddress } from "../sources/servers/address.ts";
import { connectors } from "../sources/servers/connectors.ts";
import { inspectServer } from "../sources/servers/describe-server.ts";
import { defaultName } from "../sources/servers/server-reader.ts";
import { reservedNames } from "../sources/sources.ts";
import { type Call, operation } from "./operation.ts";

const Connection = z.object({
  url: z.string().max(4000),
  /** Takes the place of any in the URL. */
  password: z.string().max(4000).optional(),
  name: z.string().min(1).max(200).optional(),
});
type Connection = z.infer<typeof Connection>;

/** Settles the source's name first, since its password is kept and looked for under that name. */
function dial(connection: Connection, { services: { sources, servers } }: Call) {
  const { address, password: inUrl } = parseAddress(connection.url);
  const password = connection.password || inUrl;
  const origin: ServerOrigin = { kind: "server", dialect: address.dialect, url: addressText(address) };
  const all = sources.list(user);
  const wanted = connection.name === undefined ? undefined : slug(connection.name, "data");
  const same = all.find(
    ({ origin: other, name }) => other.kind === "server" && other.url === origin.url && (wanted ?? name) === name,
  );
  const isTaken = (candidate: string) => reservedNames.has(candidate) || all.some(({ name }) => name === candidate);
  const name = same?.name ?? wanted ?? freeName(defaultName(address), isTaken);
  return { server: servers.dial(name, address, password), origin, password, same };
}

/** Adding a server again reads its tables again, and takes a new password once the server has accepted it. */
export async function addServer(connection: Connection, call: Call): Promise<Source> {
  const { sources, servers } = call.services;
  const { server, origin, password, same } = dial(connection, call);
  try {
    await server.asker({ signal: call.signal, limitMs: 30_000 })("SELECT 1");
    if (password || !same) await servers.adopt(server, password);
    else server.retire();
    return await (same ? sources.refresh(same, call, true) : sources.add(origin, server.name, call));
  } catch (error) {
    if (!same) await servers.forget({ name: server.name, origin });
    throw error;
  }
}

export const serverOperations = {
  list_connectors: operation({
    scope: "manage",
    input: z.object({}),
    run: () => ({
      connectors: connectors.map(({ dialect, title, defaultPort }) => ({ dialect, title, default_port: defaultPort })),
    }),
  }),

  test_server: operation({
    scope: "manage",
    input: Connection,
    async run(connection, call) {
      const { server } = dial(connection, call);
      try {
        const { tables, warnings } = await inspectServer(server, call.signal);
        return { table_count: tables.length, login_warnings: warnings };
      } finally {
        server.retire();
      }
    },
  }),

  add_server: operation({ scope: "manage", input: Connection, run: addServer }),
};
