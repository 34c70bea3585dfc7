import path from "node:path";
import type { Keychain } from "../../secrets/keychain.ts";
import type { Settings } from "../../shared/settings.ts";
import type { ServerOrigin, Source } from "../../shared/source.ts";
import type { Reader, ServerReaders } from "../reader.ts";
import type { VisibleTable } from "../source-view.ts";
import { type Address, addressText, parseAddress } from "./address.ts";
import { passwordVariable } from "./failures.ts";
import { serverReader } from "./server-reader.ts";
import { Server } from "./server.ts";
import { quoteRemote } from "./spelling.ts";
import { Spool } from "./spool.ts";

interface Effects {
  keychain: Keychain;
  env: NodeJS.ProcessEnv;
  settings: () => Settings;
}

/** The database servers behind sources, and their passwords. */
export class Servers implements ServerReaders {
  private readonly scratchFolder: string;
  private readonly effects: Effects;
  private readonly servers = new Map<string, Server>();

  constructor(homeFolder: string, effects: Effects) {
    this.scratchFolder = path.join(homeFolder, "scratch");
    this.effects = effects;
  }

  readerFor({ url }: ServerOrigin): Reader {
    return serverReader(parseAddress(url).address, (name) => this.at(name, url));
  }

  of({ name, origin }: Source): Server {
    return this.at(name, (origin as ServerOrigin).url);
  }

  /** A server that is not yet, or no longer, a source's. Without a password, it looks for the one kept under that name. */
  dial(name: string, address: Address, password?: string): Server {
    const { keychain, env } = this.effects;
    const key = keyOf(name, addressText(address));
    // With no keychain there is no stored password; a server that needs one then says so.
    return new Server(
      name,
      address,
      async () => password || env[passwordVariable(name)] || keychain.get(key).catch(() => undefined),
    );
  }

  /** Has the source of that name and address use this server. With no keychain, its password lasts until Cifra stops. */
  async adopt(server: Server, password: string | undefined): Promise<void> {
    const key = keyOf(server.name, addressText(server.address));
    this.servers.get(key)?.retire();
    this.servers.set(key, server);
    if (!password) return;
    await this.effects.keychain.set(key, password).catch(() =>
      server.notes.push({
        code: "password-not-kept",
        severity: "note",
        message: `The system keychain is locked or missing, so the password lasts only until Cifra stops. For later runs, set ${passwordVariable(server.name)} before Cifra starts.`,
      }),
    );
  }

  async forget({ name, origin }: Pick<Source, "name" | "origin">): Promise<void> {
    if (origin.kind !== "server") return;
    const key = keyOf(name, origin.url);
    this.servers.get(key)?.retire();
    this.servers.delete(key);
    await this.effects.keychain.delete(key).catch(() => {});
  }

  /** The whole result of SQL that is known to be a read. Discard it after use. */
  async read(source: Source, sql: string, signal: AbortSignal, maxMs = Infinity): Promise<Spool> {
    const limitMs = Math.min(maxMs, this.effects.settings().queryTimeoutSeconds * 1000);
    const spool = new Spool(this.scratchFolder);
    try {
      await this.of(source).run(sql, spool, { signal, limitMs });
      return spool;
    } catch (error) {
      await spool.discard();
      throw error;
    }
  }

  /** SQL for a table's first rows, which a server gives without reading the rest. */
  firstRowsSql({ source, remote = [], columns }: VisibleTable, maxRows: number): string {
    const { syntax } = this.of(source).connector;
    const names = columns.map(({ name }) => quoteRemote(syntax, name));
    return `SELECT ${names.join(", ")} FROM ${quoteRemote(syntax, ...remote)} LIMIT ${maxRows}`;
  }

  async close(): Promise<void> {
    await Promise.all([...this.servers.values()].map((server) => server.close()));
  }

  private at(name: string, url: string): Server {
    const server = this.servers.get(keyOf(name, url)) ?? this.dial(name, parseAddress(url).address);
    this.servers.set(keyOf(name, url), server);
    return server;
  }
}

/** With both the name and the address in the key, a password can never be sent to another server or serve another source. */
function keyOf(name: string, url: string): string {
  return `database ${name} ${url}`;
}
