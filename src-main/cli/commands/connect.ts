import { Argument, type Command } from "commander";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { type AppId, appIds, placeVariables } from "../../shared/apps.ts";
import { messageOf, Problem } from "../../shared/problem.ts";
import { call, print, show } from "../call.ts";
import { accessOf, type AccessOptions, withAccessOptions } from "./tokens.ts";

export function addConnectCommands(program: Command): void {
  const places = Object.fromEntries(placeVariables.map((name) => [name, process.env[name]]));

  withAccessOptions(program.command("connect"))
    .description("set Cifra up in an MCP client; with no client, list them and print a snippet")
    .addArgument(new Argument("[client]").choices(appIds))
    .option("--undo", "take Cifra out of the client's settings")
    .option("--bundle <file>", "write a .mcpb bundle for Claude Desktop instead")
    .action((app: AppId | undefined, options: AccessOptions & { undo?: boolean; bundle?: string }) => {
      if (options.bundle) return saveBundle(path.resolve(options.bundle));
      if (!app) return show("list_apps", { places });
      if (options.undo) return show("disconnect_app", { app, places });
      return show("connect_app", { app, places, ...accessOf(options) });
    });

  program
    .command("doctor")
    .description("explain what is wrong with the set-up; exits with 1 if anything is")
    .action(async () => {
      const diagnosis = await call("diagnose", { places });
      print(diagnosis);
      if (diagnosis.result.findings.some(({ level }) => level === "problem")) process.exitCode = 1;
    });
}

async function saveBundle(file: string): Promise<void> {
  const { base64 } = (await call("get_bundle", {})).result;
  try {
    writeFileSync(file, base64, "base64");
  } catch (cause) {
    throw new Problem("unwritable-file", `Cifra cannot write ${file} (${messageOf(cause)}).`, { cause });
  }
  print({ result: { file }, text: `Wrote ${file}. Open it with Claude Desktop.` });
}
