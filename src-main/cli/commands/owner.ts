import { type Command, Option } from "commander";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Problem } from "../../shared/problem.ts";
import { homeAt } from "../../store/home.ts";
import { print, show } from "../call.ts";
import { stopOwner } from "../connect.ts";
import { canOwn, desktopLaunch, headlessLaunch, type Launch } from "../runtimes.ts";

export function addOwnerCommands(program: Command): void {
  program.argument("[command]").action(async (unknown?: string) => {
    if (unknown) throw new Problem("unknown-command", `There is no command "${unknown}". See \`cifra --help\`.`);
    const desktop = process.env.CIFRA_HEADLESS === "1" ? undefined : desktopLaunch();
    if (desktop) return runInForeground(desktop);
    await serve(false).catch((error: unknown) => {
      if (error instanceof Problem && error.code === "already-running") return show("open_window", {});
      throw error;
    });
  });

  program
    .command("serve")
    .description("run Cifra in the foreground, without a window")
    .addOption(new Option("--on-demand").hideHelp())
    .action(({ onDemand }: { onDemand?: boolean }) => serve(Boolean(onDemand)));

  // main.ts runs the bridge; this entry is for the help text.
  program
    .command("mcp")
    .description("speak MCP on standard input and output")
    .option("--client <name>", "the name to show for this client");

  program
    .command("open")
    .description("show the window, or print a one-time link to it")
    .action(() => show("open_window", {}));

  program
    .command("stop")
    .description("stop Cifra, if it runs, and wait for it")
    .action(async () => {
      const stopped = await stopOwner(homeAt());
      print({ result: { stopped }, text: stopped ? "Stopped." : "Cifra was not running." });
    });
}

async function serve(onDemand: boolean): Promise<void> {
  if (canOwn) return (await import("../serve.ts")).serve(onDemand);
  const launch = headlessLaunch();
  return runInForeground({ ...launch, args: [...launch.args.slice(0, 1), ...process.argv.slice(2)] });
}

async function runInForeground({ command, args, env }: Launch): Promise<void> {
  const child = spawn(command, args, { env, stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
  await once(child, "exit");
  process.exitCode = child.exitCode ?? 1;
}
