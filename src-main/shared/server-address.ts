export const tlsModes = ["verify-full", "verify-ca", "require", "prefer", "disable"] as const;
export type TlsMode = (typeof tlsModes)[number];

/** Whether this is meant as a database's address. One of an unknown kind counts, since it too may hold a password. */
export function isServerAddress(location: string): boolean {
  return /^\s*(?!https?:|file:)(jdbc:)?[a-z][a-z\d+]+:\/\//i.test(location);
}
