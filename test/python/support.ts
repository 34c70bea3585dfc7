import { testOwner } from "../support/owner.ts";
import { sharedPython } from "../support/python.ts";

/** An owner with one thread to run code in. */
export async function pythonThread(env: NodeJS.ProcessEnv = {}) {
  const cifra = await testOwner({ env: { ...sharedPython, ...env } });
  const thread_uuid = await cifra.newThread();
  return {
    cifra,
    thread_uuid,
    sql: (name: string, sql: string) => cifra.call("run_sql", { sql, name, thread_uuid }),
    python: (code: string, name?: string, options?: Parameters<typeof cifra.call>[2]) =>
      cifra.call("run_python", { code, name, thread_uuid }, options),
  };
}
