import { createHash, randomBytes, randomUUID } from "node:crypto";
import type { Keychain } from "../../secrets/keychain.ts";
import { type ClientScope, defaultScopes } from "../../shared/caller.ts";
import type { Client } from "../../shared/client.ts";
import type { Events } from "../../shared/events.ts";
import { Problem } from "../../shared/problem.ts";
import type { Store } from "../../store/store.ts";

interface Effects {
  store: Store;
  keychain: Keychain;
  events: Events;
  now: () => Date;
}

/** The applications that may call Cifra. Saved state holds only a token's digest; the token is in the keychain. */
export class Clients {
  private readonly effects: Effects;

  constructor(effects: Effects) {
    this.effects = effects;
  }

  list(): Client[] {
    return this.effects.store.documents("SELECT document FROM clients ORDER BY rowid");
  }

  byId(id: string): Client | undefined {
    return this.effects.store.documents<Client>("SELECT document FROM clients WHERE id = ?", id)[0];
  }

  byToken(token: string): Client | undefined {
    return this.effects.store.documents<Client>(
      "SELECT document FROM clients WHERE token_digest = ?",
      digestOf(token),
    )[0];
  }

  /** A bridge client gets the default rights when it first connects: it already runs as the user. */
  forBridge(name: string): Client {
    const known = this.list().find((client) => client.kind === "stdio" && client.name === name);
    return known ?? this.save(this.newClient(name, "stdio", defaultScopes));
  }

  async createToken(name: string, scopes: ClientScope[]): Promise<Client & { token: string; in_keychain: boolean }> {
    if (this.list().some((client) => client.name === name)) {
      throw new Problem("name-taken", `There is already a client named "${name}". Revoke it, or choose another name.`);
    }
    const token = `cifra_${randomBytes(32).toString("base64url")}`;
    const client = this.save(this.newClient(name, "token", scopes), digestOf(token));
    // The digest is enough to verify the token, so a server with no keychain can still issue one.
    const in_keychain = await this.effects.keychain.set(`token ${name}`, token).then(
      () => true,
      () => false,
    );
    return { ...client, token, in_keychain };
  }

  async revoke(name: string): Promise<Client> {
    const client = this.named(name);
    if (client.kind === "stdio") return this.save({ ...client, revoked: true });
    this.effects.store.run("DELETE FROM clients WHERE id = ?", client.id);
    this.effects.events.emit({ topic: "clients" });
    // The token no longer verifies, so a copy left in a locked keychain opens nothing.
    await this.effects.keychain.delete(`token ${name}`).catch(() => {});
    return { ...client, revoked: true };
  }

  grant(name: string, scopes: ClientScope[]): Client {
    return this.save({ ...this.named(name), scopes, revoked: false });
  }

  private named(name: string): Client {
    const client = this.list().find((candidate) => candidate.name === name);
    if (!client)
      throw new Problem("unknown-client", `There is no token or client named "${name}". See \`cifra token list\`.`);
    return client;
  }

  private newClient(name: string, kind: Client["kind"], scopes: ClientScope[]): Client {
    return { id: randomUUID(), name, kind, scopes, sourceIds: "all", created_at: this.effects.now().toISOString() };
  }

  private save(client: Client, digest: string | null = null): Client {
    this.effects.store.run(
      "INSERT INTO clients VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET document = excluded.document",
      client.id,
      digest,
      JSON.stringify(client),
    );
    this.effects.events.emit({ topic: "clients" });
    return client;
  }
}

function digestOf(token: string): string {
  return createHash("sha256").update(token).digest("hex");
}
