import { parentPort, workerData } from "node:worker_threads";
import { messageOf, Problem } from "../../shared/problem.ts";
import type { StagerMessage } from "./stage.ts";
import { runStager, type StagerName } from "./stagers.ts";

// Cancelling terminates this worker, so it must never load DuckDB: that would abort the whole process.
const { name, task } = workerData as { name: StagerName; task: unknown };
const send = (message: StagerMessage) => parentPort?.postMessage(message);
try {
  send({ result: await runStager(name, task, (progress) => send({ progress })) });
} catch (error) {
  send({ problem: { code: error instanceof Problem ? error.code : "unreadable-source", message: messageOf(error) } });
}
