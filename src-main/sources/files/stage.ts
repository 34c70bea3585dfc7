import { statSync } from "node:fs";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { workerPath } from "../../installation.ts";
import type { Job, Progress } from "../../shared/events.ts";
import { Problem, type ProblemReport } from "../../shared/problem.ts";
import { unlessAborted } from "../../shared/promises.ts";
import { runStager, type Staged, type StagerName, type TaskOf } from "./stagers.ts";

export type StagerMessage = { progress: Progress } | { result: unknown } | { problem: ProblemReport };

const maxInlineBytes = 128 << 10;

/** Parses a file in a worker, so that the owner stays live. Small text takes less time than starting one. */
export async function stage<Name extends StagerName>(name: Name, task: TaskOf<Name>, job: Job): Promise<Staged<Name>> {
  if ((name === "delimited" || name === "json") && statSync(task.file).size <= maxInlineBytes)
    return (await runStager(name, task, () => {})) as Staged<Name>;
  const worker = new Worker(workerPath("stage"), { workerData: { name, task } });
  const outcome = new Promise<Staged<Name>>((resolve, reject) => {
    worker.on("error", (error: Error) => reject(new Problem("unreadable-source", error.message, { cause: error })));
    worker.on("message", (message: StagerMessage) => {
      if ("progress" in message) job.progress({ ...message.progress, message: `Reading ${path.basename(task.file)}` });
      else if ("result" in message) resolve(message.result as Staged<Name>);
      else reject(new Problem(message.problem.code, message.problem.message));
    });
  });
  try {
    return await unlessAborted(outcome, job.signal);
  } finally {
    void worker.terminate();
  }
}
