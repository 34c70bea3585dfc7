import type { Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import { operations } from "../operations/index.ts";
import type { Operation } from "../operations/operation.ts";
import { chatApp } from "./resources.ts";

export const toolOperations = new Map(Object.entries<Operation>(operations).filter(([, { tool }]) => tool));

const shownInChat = new Set(["submit_chat", "get_chat_result", "run_sql"]);

let listed: Tool[] | undefined;

/** The built-in tools. They carry no output schemas, which would triple what every client's model must read. */
export function builtInTools(): Tool[] {
  listed ??= [...toolOperations].map(([name, { tool, input }]) => ({
    name,
    description: tool?.description,
    inputSchema: inputSchemaOf(input),
    annotations: tool?.readOnly ? { readOnlyHint: true } : { destructiveHint: false },
    ...(shownInChat.has(name) && { _meta: { ui: { resourceUri: chatApp.uri } } }),
  }));
  return listed;
}

function inputSchemaOf(input: z.ZodType): Tool["inputSchema"] {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      // Limits are enforced with a clear message; listing them all only costs tokens.
      for (const limit of ["maximum", "maxLength", "maxItems"]) delete jsonSchema[limit];
      // Null is accepted for an optional field, but some hosts reject a schema that says so.
      if (jsonSchema.anyOf?.length === 2 && jsonSchema.anyOf[1]?.type === "null") {
        Object.assign(jsonSchema, jsonSchema.anyOf[0]);
        delete jsonSchema.anyOf;
      }
    },
  });
  return schema as Tool["inputSchema"];
}
