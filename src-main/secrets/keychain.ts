import type keytar from "keytar";
import { messageOf, Problem } from "../shared/problem.ts";
import { unlessAborted } from "../shared/promises.ts";

// A locked keychain may wait for a password that nobody is there to type.
const timeoutMs = 15_000;

/** The operating system's keychain, scoped to one data folder. */
export class Keychain {
  private readonly service: string;

  constructor(homeId: string) {
    this.service = `Cifra ${homeId}`;
  }

  async get(name: string): Promise<string | undefined> {
    return (await this.use((keychain) => keychain.getPassword(this.service, name))) ?? undefined;
  }

  async set(name: string, secret: string): Promise<void> {
    await this.use((keychain) => keychain.setPassword(this.service, name, secret));
  }

  async delete(name: string): Promise<void> {
    await this.use((keychain) => keychain.deletePassword(this.service, name));
  }

  private async use<T>(work: (keychain: typeof keytar) => Promise<T>): Promise<T> {
    try {
      return await unlessAborted(work((await import("keytar")).default), AbortSignal.timeout(timeoutMs));
    } catch (cause) {
      throw new Problem(
        "keychain-unavailable",
        `The system keychain is locked or missing (${messageOf(cause)}). Unlock it, or give the secret in an environment variable.`,
        { cause },
      );
    }
  }
}
