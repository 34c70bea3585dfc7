import type { Command } from "commander";
import path from "node:path";
import { show } from "../call.ts";

export function addEvalCommand(program: Command): void {
  program
    .command("eval <file>")
    .description('score questions against expected rows; each line is {"question": …, "expected_rows": [[…]]}')
    .action((file: string) => show("evaluate", { path: path.resolve(file) }));
}
