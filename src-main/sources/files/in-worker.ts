import { parentPort, Worker, workerData } from "node:worker_threads";
import { workerPath } from "../../installation.ts";
import type { Job, Progress, ReportProgress } from "../../shared/events.ts";
import { messageOf, Problem, type ProblemReport } from "../../shared/problem.ts";
import { unlessAborted } from "../../shared/promises.ts";

type Message<Result> = { progress: Progress } | { result: Result } | { problem: ProblemReport };

/** Runs one task in `<name>.worker.ts`. The worker must not load DuckDB, because cancelling terminates it. */
export async function inWorker<Result>(name: string, task: object, job: Job): Promise<Result> {
  const worker = new Worker(workerPath(name), { workerData: task });
  const outcome = new Promise<Result>((resolve, reject) => {
    worker.on("error", reject);
    worker.on("message", (message: Message<Result>) => {
      if ("progress" in message) job.progress(message.progress);
      else if ("result" in message) resolve(message.result);
      else reject(new Problem(message.problem.code, message.problem.message));
    });
  });
  try {
    return await unlessAborted(outcome, job.signal);
  } finally {
    void worker.terminate();
  }
}

/** The worker's side of `inWorker`. */
export async function serveTask<Task, Result>(
  work: (task: Task, progress: ReportProgress) => Result | Promise<Result>,
) {
  const send = (message: Message<Result>) => parentPort?.postMessage(message);
  try {
    send({ result: await work(workerData as Task, (progress) => send({ progress })) });
  } catch (error) {
    send({ problem: { code: error instanceof Problem ? error.code : "unreadable-source", message: messageOf(error) } });
  }
}
