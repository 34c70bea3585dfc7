import { parseDocument, stringify } from "yaml";
import { z } from "zod";
import { GlossaryDocument } from "../shared/glossary.ts";
import { messageOf, Problem } from "../shared/problem.ts";

export function glossaryToYaml(document: GlossaryDocument): string {
  return stringify(document, { lineWidth: 0, aliasDuplicateObjects: false });
}

export function glossaryFromYaml(text: string): GlossaryDocument {
  const parsed = GlossaryDocument.safeParse(readYaml(text));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || "The file"}: ${message}.`);
  throw refusal(faults.slice(0, 20).join("\n"));
}

function readYaml(text: string): unknown {
  // Every scalar is read as text, so a column called 2024 or a synonym such as "null" stays as it was typed.
  const document = parseDocument(text, { schema: "failsafe" });
  const [error] = document.errors;
  if (error) throw refusal(`The file is not valid YAML: ${error.message}`);
  if (!document.contents) throw refusal("The file is empty.");
  try {
    return document.toJS({ reviver: typedField });
  } catch (cause) {
    throw refusal(messageOf(cause));
  }
}

function typedField(key: unknown, value: unknown): unknown {
  if (typeof value !== "string") return value;
  if (value === "") return undefined;
  if (key === "fiscal_year_start_month") return Number(value);
  if (key === "ignore" && /^(true|false)$/i.test(value)) return value.toLowerCase() === "true";
  return key === "synonyms" || key === "house_rules" ? [value] : value;
}

function refusal(reason: string): Problem {
  return new Problem("invalid-glossary", `The glossary was not changed.\n${reason}`);
}
