import type { Command } from "commander";
import { call, print, show } from "../call.ts";

const exitCodes = { completed: 0, needs_input: 2, failed: 1, cancelled: 1 };

export function addAskCommands(program: Command): void {
  program
    .command("ask <question>")
    .description("ask a question and wait for the answer; exits with 2 if Cifra needs more input")
    .option("--thread <uuid>", "continue this thread")
    .action(async (message: string, { thread }: { thread?: string }) => {
      const thread_uuid = thread ?? (await call("create_thread", {})).result.uuid;
      let request = await call("submit_chat", { thread_uuid, message });
      while (request.result.status === "processing")
        request = await call("get_chat_result", { request_uuid: request.result.uuid });
      print(request);
      process.exitCode = exitCodes[request.result.status];
    });

  program
    .command("sql <sql>")
    .description("run one read-only query")
    .option("--thread <uuid>", "keep the result in this thread")
    .option("--name <name>", "the result's name")
    .option("--source <name>", "the database server to run it on")
    .action((sql: string, { thread, name, source }: { thread?: string; name?: string; source?: string }) =>
      show("run_sql", { sql, thread_uuid: thread, name, source }),
    );

  const memory = program.command("memory").description("manage the answers that you have confirmed");
  memory
    .command("confirm <request>")
    .description("mark a request's answer right, or correct it")
    .option("--sql <sql>", "the right query")
    .action((request_uuid: string, { sql }: { sql?: string }) => show("verify_answer", { request_uuid, sql }));
  memory
    .command("list")
    .description("list the confirmed questions")
    .action(() => show("list_verified", {}));
  memory
    .command("forget <question>")
    .description("forget one")
    .action((question: string) => show("forget_verified", { question }));

  program
    .command("sent <request>")
    .description("print exactly what went to the model for a request")
    .action((request_uuid: string) => show("get_model_record", { request_uuid }));

  program
    .command("model [choice]")
    .description("show or choose the model, as in CIFRA_MODEL; choosing a built-in one downloads it")
    .option("--url <url>", "the server's address, for ollama: and compatible:")
    .action((model: string | undefined, { url }: { url?: string }) =>
      model ? show("set_model", { model, url }) : show("get_model", {}),
    );
}
