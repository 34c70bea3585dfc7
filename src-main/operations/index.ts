import { Problem } from "../shared/problem.ts";
import { appOperations } from "./app.ts";
import { catalogOperations } from "./catalog.ts";
import { calculateOperations } from "./calculate.ts";
import { chatOperations } from "./chat.ts";
import { clientOperations } from "./clients/operations.ts";
import { glossaryOperations } from "./glossary.ts";
import { memoryOperations } from "./memory.ts";
import { evaluationOperations } from "./evaluation/operations.ts";
import { modelOperations } from "./models.ts";
import type { Operation } from "./operation.ts";
import { pluginOperations } from "./plugins.ts";
import { pythonOperations } from "./python.ts";
import { queryOperations } from "./queries.ts";
import { openToSchemaOnly } from "./schema-only.ts";
import { serverOperations } from "./servers.ts";
import { savedWorkOperations } from "./saved-work.ts";
import { smartbookOperations } from "./smartbooks.ts";
import { sourceOperations } from "./sources.ts";
import { threadOperations } from "./threads.ts";

export const operations = {
  ...threadOperations,
  ...chatOperations,
  ...smartbookOperations,
  ...sourceOperations,
  ...serverOperations,
  ...catalogOperations,
  ...glossaryOperations,
  ...queryOperations,
  ...pythonOperations,
  ...pluginOperations,
  ...calculateOperations,
  ...memoryOperations,
  ...evaluationOperations,
  ...savedWorkOperations,
  ...modelOperations,
  ...clientOperations,
  ...appOperations,
};
openToSchemaOnly(operations);

export type Operations = typeof operations;
export type OperationName = keyof Operations;
export type InputOf<Name extends OperationName> = Operations[Name]["input"]["_zod"]["input"];
export type OutputOf<Name extends OperationName> = Awaited<ReturnType<Operations[Name]["run"]>>;

export function operationNamed(name: string): Operation {
  if (!Object.hasOwn(operations, name)) throw new Problem("unknown-operation", `Cifra has no operation "${name}".`);
  return operations[name as OperationName];
}
