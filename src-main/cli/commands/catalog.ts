import type { Command } from "commander";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { messageOf, Problem } from "../../shared/problem.ts";
import { call, print, show } from "../call.ts";

export function addCatalogCommands(program: Command): void {
  program
    .command("search [words...]")
    .description("find tables by name, description or stored value")
    .option("--limit <count>", "the most tables to show", Number)
    .action((words: string[], { limit }: { limit?: number }) => show("search_data", { query: words.join(" "), limit }));

  program
    .command("search-model <model>")
    .description("also search by meaning, with an embedding model: a GGUF file, an hf: name, or none")
    .action((model: string) =>
      show("set_search_model", { model: /^(hf:|none$)/.test(model) ? model : path.resolve(model) }),
    );

  program
    .command("describe <table>")
    .description("show a table's column profiles and joins")
    .action((table: string) => show("describe_table", { table, limit: 10_000 }));

  const glossary = program.command("glossary").description("say what your tables, columns and metrics mean");
  glossary
    .command("export [file]")
    .description("write the glossary as YAML, to a file or to standard output")
    .action(async (file: string | undefined) => {
      const exported = await call("export_glossary", {});
      if (file) await writeFile(file, exported.result.yaml).catch(fileProblem);
      print(file ? { result: { file }, text: `Wrote ${file}.` } : exported);
    });
  glossary
    .command("import <file>")
    .description("read a YAML glossary; the tables that it does not list keep their entries")
    .option("--replace", "forget everything that the file does not list")
    .action(async (file: string, { replace }: { replace?: boolean }) =>
      show("import_glossary", { yaml: await readFile(file, "utf8").catch(fileProblem), replace }),
    );
}

function fileProblem(cause: unknown): never {
  throw new Problem("unusable-file", `The glossary file cannot be opened. ${messageOf(cause)}`, { cause });
}
