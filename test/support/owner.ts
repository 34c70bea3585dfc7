import Conf from "conf";
import path from "node:path";
import { onTestFinished } from "vitest";
import { type InputOf, type OperationName, operationNamed, type OutputOf } from "../../src-main/operations/index.ts";
import { type Call, perform } from "../../src-main/operations/operation.ts";
import { startOwner } from "../../src-main/owner/owner.ts";
import { user } from "../../src-main/shared/caller.ts";
import type { ChatRequest } from "../../src-main/shared/request.ts";
import { homeAt } from "../../src-main/store/home.ts";
import { scratchFolder } from "./folders.ts";

/** A real owner in this process, on a scratch folder, with a clock that the test sets. It closes when the test ends. */
export async function testOwner({
  env = {},
  now = "2025-03-15T12:00:00",
}: { env?: NodeJS.ProcessEnv; now?: string } = {}) {
  const files = scratchFolder();
  const home = homeAt(path.join(files.folder, "home"));
  const clock = { now: new Date(now) };
  const start = () =>
    startOwner({ home, PreferenceFile: Conf, env: { CIFRA_PORT: "0", ...env }, now: () => clock.now, onStop() {} });
  let owner = await start();
  onTestFinished(async () => {
    await owner.close();
    files.remove();
  });

  function call<Name extends OperationName>(name: Name, input: InputOf<Name>, options: Partial<Call> = {}) {
    const defaults = { services: owner.services, caller: user, signal: new AbortController().signal, progress() {} };
    return perform(operationNamed(name), input, { ...defaults, ...options }) as Promise<OutputOf<Name>>;
  }

  return {
    home,
    files,
    clock,
    call,
    get services() {
      return owner.services;
    },
    async restart(whileStopped?: () => void) {
      await owner.close();
      whileStopped?.();
      owner = await start();
    },
    addFile: (name: string, content: string | Uint8Array) => call("add_source", { path: files.write(name, content) }),
    rows: async (sql: string, thread_uuid?: string) => (await call("run_sql", { sql, thread_uuid })).rows,
    newThread: async () => (await call("create_thread", {})).uuid,
    async ask(message: string, input: Partial<InputOf<"submit_chat">> = {}) {
      return call("submit_chat", {
        message,
        ...input,
        thread_uuid: input.thread_uuid ?? (await call("create_thread", {})).uuid,
      });
    },
  };
}

/** The main result of a request: its last cell that has rows. */
export function rowsOf(request: ChatRequest) {
  return request.cells.findLast(({ rows }) => rows)?.rows;
}

export const endlessSql = "SELECT sum(hash(i) % 7) FROM range(1000000000000000) AS t(i)";

export { topCustomersSql } from "./main-job.ts";
