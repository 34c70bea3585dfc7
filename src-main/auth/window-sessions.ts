import { randomBytes } from "node:crypto";

const newSecret = () => randomBytes(32).toString("base64url");

/**
 * Sign-in for the window of a headless owner. The session is a bearer token, not a cookie:
 * a browser would send a cookie to every other port on this machine too.
 */
export class WindowSessions {
  private readonly codes = new Set<string>();
  private readonly sessions = new Set<string>();

  issueCode(): string {
    const code = newSecret();
    this.codes.add(code);
    return code;
  }

  /** A code works once. */
  redeem(code: string): string | undefined {
    if (!this.codes.delete(code)) return undefined;
    const session = newSecret();
    this.sessions.add(session);
    return session;
  }

  has(session: string): boolean {
    return this.sessions.has(session);
  }
}
