import { hash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** A secret has 256 random bits, so its digest needs neither salt nor stretching. */
export function digestOf(secret: string): string {
  return hash("sha256", secret);
}
