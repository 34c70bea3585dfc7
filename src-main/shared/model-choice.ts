import { Problem } from "./problem.ts";

export const providers = ["anthropic", "openai", "google", "ollama", "compatible"] as const;
export type Provider = (typeof providers)[number];

export type ModelChoice = { provider: "none" } | { provider: "local" | Provider; id: string };

/** Reads CIFRA_MODEL's syntax, which the settings share. A bare "local" has an empty id. */
export function parseModelChoice(text: string): ModelChoice {
  const [prefix = "", ...rest] = text.trim().split(":");
  const id = rest.join(":").trim();
  if (prefix === "" || prefix === "none") return { provider: "none" };
  if (prefix === "local") return { provider: "local", id };
  const provider = providers.find((name) => name === prefix);
  if (provider && id) return { provider, id };
  const forms = providers.map((name) => `${name}:<id>`).join(", ");
  throw new Problem(
    "unknown-model",
    `"${text}" does not name a model. Write none, local, local:<file>, or one of ${forms}.`,
  );
}
