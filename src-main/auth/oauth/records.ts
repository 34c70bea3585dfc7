import { LRUCache } from "lru-cache";
import type { Adapter, AdapterPayload } from "oidc-provider";
import type { Services } from "../../operations/services.ts";
import { digestOf } from "../../secrets/tokens.ts";
import type { Store } from "../../store/store.ts";

const maxUnusedRegistrations = 200;
// A used refresh token is kept for a while, so that a second use is seen and ends the grant.
const usedTokenLifeSeconds = 7 * 86_400;
// An expired access token is kept for a while, so that it is not counted as a guess.
const sweepDelaySeconds = 86_400;

/** Reads an access token without loading the provider. `forgone` are granted scopes that it was asked for without. */
export function findAccessToken(store: Store, token: string) {
  const [found] = store.documents<{ accountId: string; exp: number; extra: { forgone: string[] } }>(
    "SELECT document FROM oauth_records WHERE model = 'AccessToken' AND digest = ?",
    digestOf(token),
  );
  return found && { clientId: found.accountId, expiresAtMs: found.exp * 1000, forgone: found.extra.forgone };
}

/** Where the provider keeps each kind of record. A grant and its account both have the id of Cifra's own client. */
export function adapterFor(services: Services, model: string): Adapter {
  if (["Client", "Grant", "AccessToken", "RefreshToken"].includes(model)) return savedAdapter(services, model);
  // A browser is never remembered as signed in: each authorization needs its own consent.
  return passingAdapter(model !== "Session");
}

const unused = { findByUid: async () => undefined, findByUserCode: async () => undefined };

function savedAdapter({ store, host, clients, now }: Services, model: string): Adapter {
  const seconds = () => Math.floor(now().getTime() / 1000);
  // Tokens are bound to this server, whose port can change from one start to the next.
  const [here, anyPort] = [`:${new URL(host.url).port}/mcp"`, ':0/mcp"'];
  const isRegistration = model === "Client";

  async function revoke(clientId: string): Promise<void> {
    const client = clients.byId(clientId);
    if (client) await clients.revoke(client);
  }

  return {
    ...unused,
    async upsert(id, { jti: _secret, ...payload }, expiresIn) {
      const document = JSON.stringify(payload);
      store.run(
        "INSERT OR REPLACE INTO oauth_records VALUES (?, ?, ?, ?, ?)",
        model,
        digestOf(id),
        payload.accountId ?? null,
        expiresIn ? seconds() + expiresIn : null,
        isRegistration ? document : document.replaceAll(here, anyPort),
      );
      store.run("DELETE FROM oauth_records WHERE expires_at_seconds < ?", seconds() - sweepDelaySeconds);
      if (isRegistration) forgetUnusedRegistrations(store);
    },
    async find(id) {
      const sql = "SELECT document FROM oauth_records WHERE model = ? AND digest = ?";
      const document = store.get<{ document: string }>(sql, model, digestOf(id))?.document;
      if (!document) return undefined;
      if (isRegistration) return JSON.parse(document) as AdapterPayload;
      return { ...(JSON.parse(document.replaceAll(anyPort, here)) as AdapterPayload), jti: id };
    },
    async consume(id) {
      store.run(
        "UPDATE oauth_records SET document = json_set(document, '$.consumed', ?1), expires_at_seconds = ?1 + ?2 WHERE model = ?3 AND digest = ?4",
        seconds(),
        usedTokenLifeSeconds,
        model,
        digestOf(id),
      );
    },
    async destroy(id) {
      if (model === "Grant") return revoke(id);
      store.run("DELETE FROM oauth_records WHERE model = ? AND digest = ?", model, digestOf(id));
    },
    revokeByGrantId: revoke,
  };
}

/** Anyone who reaches the port may register, so those that the user never allowed are held to a number. */
function forgetUnusedRegistrations(store: Store): void {
  store.run(
    `DELETE FROM oauth_records WHERE rowid IN (
       SELECT rowid FROM oauth_records WHERE model = 'Client'
         AND document ->> 'client_id' NOT IN (SELECT document ->> 'clientId' FROM oauth_records WHERE model = 'Grant')
       ORDER BY rowid DESC LIMIT -1 OFFSET ?)`,
    maxUnusedRegistrations,
  );
}

/** For what lasts minutes. The provider checks each record's expiry itself. */
function passingAdapter(keeps: boolean): Adapter {
  const records = new LRUCache<string, AdapterPayload>({ max: 500 });
  return {
    ...unused,
    upsert: async (id, payload) => void (keeps && records.set(id, payload)),
    find: async (id) => records.get(id),
    consume: async (id) => void Object.assign(records.get(id) ?? {}, { consumed: Math.floor(Date.now() / 1000) }),
    destroy: async (id) => void records.delete(id),
    // A code is worth nothing once its grant is gone.
    async revokeByGrantId() {},
  };
}
