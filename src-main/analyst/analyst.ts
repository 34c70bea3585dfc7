import type { Catalog } from "../catalog/catalog.ts";
import type { DataframeFiles } from "../engine/dataframe-files.ts";
import type { Engine } from "../engine/engine.ts";
import type { ModelRecords } from "../models/model-records.ts";
import type { Models } from "../models/models.ts";
import type { Plugins } from "../plugins/plugins.ts";
import { modelCaller } from "../shared/caller.ts";
import type { Progress } from "../shared/events.ts";
import { translator } from "../shared/messages.ts";
import type { Outcome } from "../shared/request.ts";
import type { Settings } from "../shared/settings.ts";
import type { PythonCells } from "../threads/python-cells.ts";
import type { Requests, Turn } from "../threads/requests.ts";
import type { StoredCell } from "../threads/stored-cell.ts";
import type { WorkspaceServices } from "../threads/workspace.ts";
import { gather } from "./gather.ts";
import { answerInstantly } from "./instant/answer.ts";
import type { Memory } from "./memory/memory.ts";
import { recall } from "./memory/recall.ts";
import { offeredTables } from "./offered-tables.ts";

export interface AnalystServices extends WorkspaceServices {
  engine: Engine;
  files: DataframeFiles;
  catalog: Catalog;
  models: Models;
  modelRecords: ModelRecords;
  memory: Memory;
  requests: Requests;
  python: PythonCells;
  plugins: Plugins;
  settings: () => Settings;
}

const messages = {
  noData: [
    "There is no data yet. Which file should I use? Add one in Cifra’s window, or with `cifra add` or `cifra sample`.",
    "Todavía no hay datos. ¿Qué archivo uso? Añade uno en la ventana de Cifra, o con `cifra add` o `cifra sample`.",
    "Ainda não há dados. Qual arquivo devo usar? Adicione um na janela do Cifra, ou com `cifra add` ou `cifra sample`.",
  ],
} as const;

/** From question to answer: retrieve, then try each answerer until one is sure. */
export async function answerQuestion(
  services: AnalystServices,
  turn: Turn,
  contextCells: StoredCell[],
): Promise<Outcome> {
  const { caller } = turn.workspace;
  turn.step({ kind: "retrieve" });
  const inquiry = await gather(services, turn, contextCells);
  const { schema } = inquiry;

  const verified = contextCells.length === 0 ? services.memory.find(caller, turn.message) : undefined;
  const recalled = verified && !verified.exampleOnly ? await recall(verified, inquiry) : undefined;
  if (recalled) return recalled;

  const instant = await answerInstantly(inquiry);
  if (instant.status === "completed") return instant;

  // From here on, the thread may reveal the names and values of all that was retrieved.
  turn.workspace.drawOn(schema.found.map(({ source }) => source));
  const tables = offeredTables(schema.found, turn.message);
  const model = await services.models.current({ signal: turn.signal, progress: downloadStep(turn) });
  if (!model) {
    const hasData = tables.length > 0 || contextCells.length > 0;
    const question = hasData ? instant.reason : translator(messages, inquiry.language)("noData");
    return { status: "needs_input", question, suggestions: instant.suggestions(), tables };
  }

  const asModel = modelCaller(caller, services.settings());
  const seen = await gather(services, { ...turn, workspace: turn.workspace.as(asModel) }, contextCells);
  const { answerWithModel } = await import("./agent/agent.ts");
  const outcome = await answerWithModel(services, model, {
    ...seen,
    examples: services.memory.similarTo(asModel, turn.message),
  });
  if (outcome.status !== "needs_input") return outcome;
  return {
    ...outcome,
    tables,
    suggestions: outcome.suggestions.length > 0 ? outcome.suggestions : instant.suggestions(),
  };
}

function downloadStep(turn: Turn): (progress: Progress) => void {
  let hasStarted = false;
  return (progress) => {
    if (!hasStarted) turn.step({ kind: "download" });
    hasStarted = true;
    turn.progress(progress);
  };
}
