import type { Command } from "commander";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { ExportFormat } from "../../shared/smartbooks/schedule.ts";
import { show } from "../call.ts";

export function addSmartbookCommands(program: Command): void {
  program
    .command("export <smartbook> <file>")
    .description("write a Smartbook as .html, .pdf, .xlsx, .csv, .md, .ipynb or .yaml")
    .option("--detail", "let a page hold single rows, and not only figures")
    .option("--states <count>", "how many states of its filters a page holds (default: 300)", Number)
    .option("--cell <name>", "the table to write as CSV (default: the last)")
    .action(
      (
        smartbook_uuid: string,
        file: string,
        { states, ...options }: { detail?: boolean; states?: number; cell?: string },
      ) => {
        const format = path
          .extname(file)
          .slice(1)
          .toLowerCase()
          .replace(/^yml$/, "yaml")
          .replace(/^htm$/, "html") as ExportFormat;
        return show("export_smartbook", {
          smartbook_uuid,
          format,
          path: path.resolve(file),
          max_states: states,
          ...options,
        });
      },
    );

  const smartbook = program.command("smartbook").description("manage Smartbooks");
  smartbook
    .command("list")
    .description("list the Smartbooks and their ids")
    .action(() => show("list_smartbooks", {}));
  smartbook
    .command("import <file>")
    .description("add a Smartbook from its .yaml file")
    .action(async (file: string) => {
      const text = await readFile(file, "utf8").catch((cause: unknown) => {
        throw new Problem("cannot-read", `Could not read ${file}: ${messageOf(cause)}`, { cause });
      });
      await show("import_smartbook", { text });
    });
}
