import { type Command, Option } from "commander";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import path from "node:path";
import { Problem } from "../../shared/problem.ts";
import { print, show } from "../call.ts";
import { canOwn, headlessLaunch } from "../runtimes.ts";

const kinds = ["yaml", "typescript", "python"] as const;
const collect = (value: string, earlier: string[]) => [...earlier, value];
const addOption = [
  "--add <file>",
  "a source for tools that query the user's data; repeat it for more",
  collect,
  [] as string[],
] as const;

export function addPluginCommands(program: Command): void {
  const plugin = program.command("plugin").description("add tools written in YAML, TypeScript or Python");
  plugin
    .command("add <origin>")
    .description(
      "install a folder, a .whl or .tgz file, a git URL, pypi:<name>, npm:<name> or smartbook:<uuid>. A plugin is code that runs with your rights",
    )
    .option("--name <name>", "what its tools' names begin with")
    .option("--description <text>", "for a Smartbook: what it answers")
    .option("--time-limit <seconds>", "for each call (default: 30)", Number)
    .action(
      (
        origin: string,
        { name, description, timeLimit }: { name?: string; description?: string; timeLimit?: number },
      ) => {
        const isPath = existsSync(origin) || /^\.{1,2}[/\\]/.test(origin);
        if (!origin.startsWith("smartbook:"))
          console.error("A plugin is code that runs with your rights. Add only those that you trust.");
        return show("add_plugin", {
          origin: isPath ? path.resolve(origin) : origin,
          name,
          description,
          time_limit_seconds: timeLimit,
        });
      },
    );
  plugin
    .command("list")
    .description("list plugins, their tools and their faults")
    .action(() => show("list_plugins", {}));
  plugin
    .command("remove <name>")
    .description("remove a plugin; a folder that it was added from stays")
    .action((name: string) => show("remove_plugin", { name }));
  plugin
    .command("call <tool> [arguments]")
    .description("call a tool, with its arguments as a JSON object")
    .option("--thread <uuid>", "keep the result in this thread")
    .action((name: string, json = "{}", { thread }: { thread?: string }) =>
      show("call_plugin_tool", { name, arguments: parseArguments(json), thread_uuid: thread }),
    );
  plugin
    .command("new <folder>")
    .description("make a working plugin, with a test")
    .addOption(new Option("--kind <kind>").choices(kinds).default("yaml"))
    .action(async (given: string, { kind }: { kind: (typeof kinds)[number] }) => {
      const result = await (await import("../../plugins/scaffold.ts")).scaffold(kind, path.resolve(given));
      print({ result, text: `Made ${result.folder}. In it, run \`cifra plugin test\` or \`cifra plugin dev\`.` });
    });
  plugin
    .command("dev [folder]")
    .description("serve a plugin without installing it: on stdio, or on HTTP with MCP_TRANSPORT=http")
    .option(...addOption)
    .action((folder = ".", { add }: { add: string[] }) =>
      onNewNode(async () => (await import("../plugin-dev.ts")).servePlugin(folder, add)),
    );
  plugin
    .command("test [folder]")
    .description("check a plugin against the calls in its *.test.yaml files")
    .option(...addOption)
    .action((folder = ".", { add }: { add: string[] }) =>
      onNewNode(async () => (await import("../plugin-test.ts")).testPlugin(folder, add)),
    );
}

function parseArguments(json: string): Record<string, unknown> {
  try {
    return JSON.parse(json) as Record<string, unknown>;
  } catch (cause) {
    throw new Problem("invalid-input", `The arguments are not JSON. Write them as '{"town": "Alba"}'.`, { cause });
  }
}

/** These commands run an owner of their own, which needs a newer Node than the others do. */
async function onNewNode(work: () => Promise<void>): Promise<void> {
  if (canOwn) return work();
  const child = spawn(headlessLaunch().command, process.argv.slice(1), { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  process.exitCode = ((await once(child, "exit")) as [number | null])[0] ?? 1;
}
