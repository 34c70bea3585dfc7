import type { Command } from "commander";
import { text } from "node:stream/consumers";
import { call, show } from "../call.ts";

export function addPythonCommands(program: Command): void {
  program
    .command("python [code]")
    .description("run Python on your tables and a thread's dataframes; - reads standard input; with no code, set it up")
    .option("--thread <uuid>", "run in this thread")
    .option("--name <name>", "the result's name")
    .action(async (code: string | undefined, { thread, name }: { thread?: string; name?: string }) => {
      if (code === undefined) return show("get_python", { set_up: true });
      const thread_uuid = thread ?? (await call("create_thread", { title: "Python" })).result.uuid;
      await show("run_python", { code: code === "-" ? await text(process.stdin) : code, thread_uuid, name });
    });
}
