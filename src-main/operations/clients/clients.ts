import { randomUUID } from "node:crypto";
import type { Keychain } from "../../secrets/keychain.ts";
import { digestOf, newSecret } from "../../secrets/tokens.ts";
import type { Caller } from "../../shared/caller.ts";
import { type Access, type Client, defaultAccess } from "../../shared/client.ts";
import type { Events } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { Store } from "../../store/store.ts";
import { Activity } from "./activity.ts";
import { Connections } from "./connections.ts";

interface Effects {
  store: Store;
  keychain: Keychain;
  events: Events;
  now: () => Date;
}

export type IssuedToken = Client & { token: string; in_keychain: boolean };

const lastUsePrecisionMs = 60_000;

/** The applications that may call Cifra. Saved state holds only a token's digest; the token is in the keychain. */
export class Clients {
  readonly connections: Connections;
  readonly activity: Activity;
  private readonly effects: Effects;
  private readonly clients: Map<string, Client>;

  constructor(effects: Effects) {
    this.effects = effects;
    this.connections = new Connections(effects.events);
    this.activity = new Activity(effects.store, effects.events);
    const saved = effects.store.documents<Client>("SELECT document FROM clients ORDER BY rowid");
    this.clients = new Map(saved.map((client) => [client.id, client]));
  }

  list(): Client[] {
    return [...this.clients.values()];
  }

  byId(id: string): Client | undefined {
    return this.clients.get(id);
  }

  byToken(token: string): Client | undefined {
    const row = this.effects.store.get<{ id: string }>(
      "SELECT id FROM clients WHERE token_digest = ?",
      digestOf(token),
    );
    return row && this.byId(row.id);
  }

  named(nameOrId: string): Client {
    const client = this.byId(nameOrId) ?? this.list().find(({ name }) => name === nameOrId);
    if (client) return client;
    throw new Problem("unknown-client", `There is no token or client named "${nameOrId}". See \`cifra token list\`.`);
  }

  hasExpired({ expires_at }: Client): boolean {
    return expires_at !== undefined && Date.parse(expires_at) <= this.effects.now().getTime();
  }

  /** A bridge client gets the default rights when it first connects: it already runs as the user. */
  forBridge(name: string): Client {
    const id = `stdio ${name}`;
    return this.byId(id) ?? this.save({ ...this.newClient(name, "stdio", defaultAccess), id });
  }

  addOAuthClient(name: string, access: Access, expires_at: string): Client {
    return this.save({ ...this.newClient(name, "oauth", access), expires_at });
  }

  createToken(name: string, access: Access, expires_at?: string): Promise<IssuedToken> {
    if (this.isTaken(name)) {
      throw new Problem("name-taken", `There is already a client named "${name}". Revoke it, or choose another name.`);
    }
    return this.issue({ ...this.newClient(name, "token", access), expires_at });
  }

  /** The old token stops working at once. The rights stay, and so does the expiry unless a new one is given. */
  rotateToken(client: Client, expires_at = client.expires_at): Promise<IssuedToken> {
    if (client.kind !== "token") throw new Problem("not-a-token", `"${client.name}" has no token to rotate.`);
    const renewed = { ...client, expires_at };
    if (this.hasExpired(renewed)) {
      throw new Problem("token-expired", `"${client.name}" has expired. Give the new token an expiry of its own.`);
    }
    this.connections.cut(client.id);
    return this.issue(renewed);
  }

  async revoke(client: Client): Promise<Client> {
    const { store, events, keychain } = this.effects;
    this.connections.cut(client.id);
    if (client.kind === "stdio") return this.save({ ...client, revoked: true });
    store.run("DELETE FROM clients WHERE id = ?", client.id);
    this.clients.delete(client.id);
    events.emit({ topic: "clients" });
    // The token no longer verifies, so a copy left in a locked keychain opens nothing.
    if (client.kind === "token") await keychain.delete(`token ${client.name}`).catch(() => {});
    return { ...client, revoked: true };
  }

  /** Also restores a revoked bridge client. */
  grant(client: Client, access: Access): Client {
    // What is under way was started with the old rights.
    this.connections.cut(client.id);
    return this.save({ ...client, ...access, revoked: false });
  }

  /** Lets a client that is limited to some sources see one that the user allowed it to add. */
  admitTo(caller: Caller, sourceId: string): Caller {
    const client = this.byId(caller.id);
    if (!client || client.sourceIds === "all") return caller;
    return {
      ...caller,
      sourceIds: this.save({ ...client, sourceIds: [...new Set([...client.sourceIds, sourceId])] }).sourceIds,
    };
  }

  noteUse(client: Client): void {
    const now = this.effects.now();
    if (client.last_used_at && now.getTime() - Date.parse(client.last_used_at) < lastUsePrecisionMs) return;
    try {
      this.save({ ...client, last_used_at: now.toISOString() });
    } catch {
      // A full disk must not stop a client from reading.
    }
  }

  private async issue(client: Client): Promise<IssuedToken> {
    const token = `cifra_${newSecret()}`;
    this.save(client, digestOf(token));
    // The digest is enough to verify the token, so a server with no keychain can still issue one.
    const in_keychain = await this.effects.keychain.set(`token ${client.name}`, token).then(
      () => true,
      () => false,
    );
    return { ...client, token, in_keychain };
  }

  private isTaken(name: string): boolean {
    return this.list().some((client) => client.name === name);
  }

  private newClient(wanted: string, kind: Client["kind"], access: Access): Client {
    let name = wanted;
    for (let number = 2; this.isTaken(name); number++) name = `${wanted} ${number}`;
    return { id: randomUUID(), name, kind, ...access, created_at: this.effects.now().toISOString() };
  }

  private save(client: Client, digest: string | null = null): Client {
    this.effects.store.run(
      `INSERT INTO clients VALUES (?, ?, ?)
       ON CONFLICT (id) DO UPDATE SET document = excluded.document, token_digest = coalesce(excluded.token_digest, token_digest)`,
      client.id,
      digest,
      JSON.stringify(client),
    );
    this.clients.set(client.id, client);
    this.effects.events.emit({ topic: "clients" });
    return client;
  }
}
