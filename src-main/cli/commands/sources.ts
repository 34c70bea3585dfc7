import type { Command } from "commander";
import path from "node:path";
import { isServerAddress } from "../../shared/server-address.ts";
import { show } from "../call.ts";

export function addSourceCommands(program: Command): void {
  program
    .command("sample")
    .description("add the sample shop")
    .action(() => show("add_sample", {}));

  program
    .command("add <path>")
    .description("add a data file, or a database by its URL")
    .option("--name <name>", "the source's name")
    .action((file: string, { name }: { name?: string }) =>
      show("add_source", { path: isServerAddress(file) ? file : path.resolve(file), name }),
    );

  const source = program.command("source").description("manage sources");
  source
    .command("list")
    .description("list the sources and their tables")
    .action(() => show("list_sources", {}));
  source
    .command("refresh <name>")
    .description("read a source again")
    .action((name: string) => show("refresh_source", { name }));
  source
    .command("remove <name>")
    .description("forget a source; its data is untouched")
    .action((name: string) => show("remove_source", { name }));
}
