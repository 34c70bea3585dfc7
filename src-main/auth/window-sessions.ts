import { LRUCache } from "lru-cache";
import { newSecret } from "../secrets/tokens.ts";

/**
 * Sign-in for the window of a headless owner. The session is a bearer token, not a cookie:
 * a browser would send a cookie to every other port on this machine too.
 */
export class WindowSessions {
  private readonly codes = new LRUCache<string, true>({ max: 100, ttl: 24 * 3_600_000 });
  private readonly sessions = new LRUCache<string, true>({ max: 100 });

  issueCode(): string {
    const code = newSecret();
    this.codes.set(code, true);
    return code;
  }

  /** A code works once. */
  redeem(code: string): string | undefined {
    if (!this.codes.has(code)) return undefined;
    this.codes.delete(code);
    const session = newSecret();
    this.sessions.set(session, true);
    return session;
  }

  has(session: string): boolean {
    return this.sessions.get(session) ?? false;
  }
}
