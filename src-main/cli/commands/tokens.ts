import { type Command, InvalidArgumentError } from "commander";
import type { ClientScope } from "../../shared/caller.ts";
import { show } from "../call.ts";

interface PrivacyOptions {
  schemaOnly?: boolean;
  hide?: string[];
}

export interface AccessOptions extends PrivacyOptions {
  scopes?: ClientScope[];
  sources?: string[];
  allSources?: boolean;
}

const secondsIn = { s: 1, m: 60, h: 3600, d: 86_400 };

const expiresOption = ["--expires <time>", "how long it lasts, such as 90d, 12h, 30m or 45s", secondsOf] as const;

export function addTokenCommands(program: Command): void {
  const token = program.command("token").description("manage who may connect");
  withAccessOptions(token.command("create <name>"))
    .description("print a new bearer token, once")
    .option(...expiresOption)
    .action((name: string, options: AccessOptions & { expires?: number }) =>
      show("create_token", { name, ...accessOf(options), expires_in_seconds: options.expires }),
    );
  token
    .command("list")
    .description("list tokens, OAuth clients and stdio clients")
    .action(() => show("list_clients", {}));
  token
    .command("rotate <name>")
    .description("print a new token with the same rights; the old one stops at once")
    .option(...expiresOption)
    .action((name: string, { expires }: { expires?: number }) =>
      show("rotate_token", { name, expires_in_seconds: expires }),
    );
  token
    .command("revoke <name>")
    .description("cut a client off at once")
    .action((name: string) => show("revoke_client", { name }));
  withAccessOptions(token.command("grant <name>"))
    .description("change a client's rights, or restore a stdio client's")
    .action((name: string, options: AccessOptions) => show("grant_client", { name, ...accessOf(options) }));

  withPrivacyOptions(program.command("privacy"))
    .description("show or set what a model may be sent")
    .action(({ schemaOnly, hide }: PrivacyOptions) => show("set_model_privacy", { schema_only: schemaOnly, hide }));
  program
    .command("activity [client]")
    .description("show the latest calls by clients")
    .option("--limit <count>", "how many", Number)
    .action((client: string | undefined, { limit }: { limit?: number }) => show("list_activity", { client, limit }));
}

export function withAccessOptions(command: Command): Command {
  return withPrivacyOptions(
    command
      .option("--scopes <list>", "comma-separated: query, python, plugins, save, sources", listOf)
      .option("--sources <list>", "only these sources, comma-separated", listOf)
      .option("--all-sources", "every source, also those added later"),
  );
}

export function accessOf({ scopes, sources, allSources, schemaOnly, hide }: AccessOptions) {
  return { scopes, sources, sourceIds: allSources ? ("all" as const) : undefined, schema_only: schemaOnly, hide };
}

function withPrivacyOptions(command: Command): Command {
  return command
    .option("--schema-only", "share names and types, but no values")
    .option("--no-schema-only", "share values too")
    .option("--hide <list>", 'columns to hide, as table.column, comma-separated; "" hides none', listOf);
}

/** An option that is given twice adds to its list, so that no hidden column is dropped in silence. */
function listOf(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(",").map((item) => item.trim())].filter(Boolean);
}

function secondsOf(text: string): number {
  const [, count, unit] = /^(\d+) ?([smhd])$/.exec(text.trim()) ?? [];
  if (!unit) throw new InvalidArgumentError("Write a number and s, m, h or d, such as 90d.");
  return Number(count) * secondsIn[unit as keyof typeof secondsIn];
}
