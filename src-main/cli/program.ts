import { Command } from "commander";
import { version } from "../installation.ts";
import { reportOf } from "../shared/problem.ts";
import { output, printable } from "./call.ts";
import { addAskCommands } from "./commands/ask.ts";
import { addConnectCommands } from "./commands/connect.ts";
import { addConsentCommands } from "./commands/consent.ts";
import { addCatalogCommands } from "./commands/catalog.ts";
import { addEvalCommand } from "./commands/eval.ts";
import { addOwnerCommands } from "./commands/owner.ts";
import { addPluginCommands } from "./commands/plugins.ts";
import { addPythonCommands } from "./commands/python.ts";
import { addSmartbookCommands } from "./commands/smartbooks.ts";
import { addSourceCommands } from "./commands/sources.ts";
import { addTokenCommands } from "./commands/tokens.ts";

export async function runProgram(): Promise<void> {
  const program = new Command("cifra")
    .description(
      "An AI data analyst. With no command it opens the app, or serves the window where there is no display.",
    )
    .version(version)
    .option("--json", "print the result as JSON")
    .on("option:json", () => (output.json = true));
  addOwnerCommands(program);
  addSourceCommands(program);
  addCatalogCommands(program);
  addAskCommands(program);
  addEvalCommand(program);
  addPythonCommands(program);
  addPluginCommands(program);
  addSmartbookCommands(program);
  addTokenCommands(program);
  addConsentCommands(program);
  addConnectCommands(program);

  try {
    // Left to itself, commander sees Electron under the packaged command and miscounts the arguments.
    await program.parseAsync(process.argv, { from: "node" });
  } catch (thrown) {
    const error = reportOf(thrown);
    if (output.json) console.log(JSON.stringify({ error }));
    console.error(printable(error.message));
    process.exitCode = 1;
  }
}
