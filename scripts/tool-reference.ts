// Writes docs/tools.md from the tools' own schemas. With "check", fails if the page is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import { builtInTools, toolOperations } from "../src-main/mcp/tool-list.ts";

interface Field {
  type?: string;
  items?: Field;
  default?: unknown;
  description?: string;
}

const page = "docs/tools.md";

const introduction = `# MCP tools

Generated from the tools' schemas by \`npm run format\`. [Connecting agents](agents.md) says how to reach them.

A result is in \`structuredContent\`, and its text block stands alone too. A fault sets \`isError\` and gives
\`error: {code, message}\`.

- A **request** has \`uuid\`, \`thread_uuid\`, \`cells\`, \`sources\` and a \`status\`. When \`completed\`, it has
  \`answer\`, \`answered_by\` and \`figures\`. When \`needs_input\`, it has \`question\`, \`suggestions\` and \`tables\`,
  and the thread's next message answers it. It may also be \`processing\`, \`failed\` or \`cancelled\`. Its last cell with
  \`rows\` holds the main result. A request goes on if its client disconnects, and one cut off by a restart says so.
- A **cell** has \`uuid\`, \`kind\`, \`name\`, \`code\`, \`columns\`, \`rows\`, \`row_count\`, \`truncated\`, \`warnings\` and
  \`sources\`. \`rows\` is a preview of up to 200 rows and about 20 KB. A \`warning\` means that the result is probably
  wrong; a \`note\` states a repair, an assumption or a limit.
- Replies stay small. A request's last three results have a whole preview, and earlier ones five rows. Its \`tables\` list
  300 columns in all, with \`more_columns\` for the rest. \`get_thread\` gives the latest turns that fit in about 2 KB for
  each unit of \`limit\`.
- Decimals and integers beyond 2^53 are exact strings. Dates and times are ISO text, whatever the machine's zone.

Tables, threads and Smartbooks are also resources, at \`cifra://table/<source>/<table>\`, \`cifra://thread/<uuid>\` and
\`cifra://smartbook/<uuid>\`. In a host with MCP Apps, a result's table and chart appear inside the chat.`;

function fieldLine(
  name: string,
  { type = "any", items, default: fallback, description }: Field,
  isRequired: boolean,
): string {
  const facts = [
    items ? `list of ${items.type}` : type,
    isRequired && "required",
    fallback !== undefined && `default \`${JSON.stringify(fallback)}\``,
  ];
  return `- \`${name}\` (${facts.filter(Boolean).join(", ")})${description ? `: ${description}` : ""}`;
}

const sections = builtInTools().map(({ name, description, inputSchema: { properties = {}, required = [] } }) => {
  const fields = Object.entries(properties).map(([field, schema]) =>
    fieldLine(field, schema as Field, required.includes(field)),
  );
  return `## \`${name}\`\n\n${description} Scope: \`${toolOperations.get(name)?.scope}\`.\n\n${fields.join("\n")}`;
});
const text = `${[introduction, ...sections].join("\n\n")}\n`;

if (process.argv[2] !== "check") writeFileSync(page, text);
else if (readFileSync(page, "utf8") !== text) throw new Error(`${page} is out of date. Run npm run format.`);
