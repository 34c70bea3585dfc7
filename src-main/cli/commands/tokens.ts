import type { Command } from "commander";
import type { ClientScope } from "../../shared/caller.ts";
import { show } from "../call.ts";

const scopesOption = [
  "--scopes <list>",
  "comma-separated: query, python, plugins, save, sources",
  (list: string) => list.split(","),
] as const;

type Scopes = { scopes?: ClientScope[] };

export function addTokenCommands(program: Command): void {
  const token = program.command("token").description("manage who may connect");
  token
    .command("create <name>")
    .description("print a new bearer token, once")
    .option(...scopesOption)
    .action((name: string, { scopes }: Scopes) => show("create_token", { name, scopes }));
  token
    .command("list")
    .description("list tokens and stdio clients")
    .action(() => show("list_clients", {}));
  token
    .command("revoke <name>")
    .description("cut a client off at once")
    .action((name: string) => show("revoke_client", { name }));
  token
    .command("grant <name>")
    .description("set a client's rights, or restore a stdio client's")
    .option(...scopesOption)
    .action((name: string, { scopes }: Scopes) => show("grant_client", { name, scopes }));
}
