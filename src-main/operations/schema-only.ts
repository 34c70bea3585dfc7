import type { Cell } from "../shared/cell.ts";
import { disclosed, noPrivacy } from "../shared/privacy.ts";
import type { ChatRequest, RequestState } from "../shared/request.ts";
import type { Operation } from "./operation.ts";

const whole = <Output>(output: Output) => output;
const cell = (shown: Cell) => disclosed(shown, { ...noPrivacy, schemaOnly: true });

function request(shown: ChatRequest): ChatRequest {
  const { uuid, request_uuid, thread_uuid, message, asked_by, created_at, sources } = shown;
  const cells = shown.cells.map(cell);
  return {
    uuid,
    request_uuid,
    thread_uuid,
    message,
    asked_by,
    created_at,
    sources,
    cells,
    steps: [],
    ...stateOf(shown),
  };
}

function stateOf(state: RequestState): RequestState {
  switch (state.status) {
    case "completed": {
      const answer =
        "The answer is ready in Cifra's window. It is withheld here: the user shares only names and types.";
      return { status: state.status, answered_by: state.answered_by, answer, figures: [] };
    }
    case "needs_input":
      return { status: state.status, question: state.question, suggestions: state.suggestions, tables: state.tables };
    case "failed":
      return { status: state.status, error: state.error };
    default:
      return { status: state.status };
  }
}

/** All that a schema-only caller may do, and what it gets of each result. Any other operation refuses it. */
const rules = {
  create_thread: whole,
  list_threads: whole,
  // The catalog holds no values for a schema-only view.
  search_data: whole,
  calculate: whole,
  save_to_smartbook: whole,
  run_sql: cell,
  submit_chat: request,
  get_chat_result: request,
  cancel_chat: request,
  get_thread: (thread: { requests: ChatRequest[]; cells: Cell[] }) => ({
    ...thread,
    requests: thread.requests.map(request),
    cells: thread.cells.map(cell),
  }),
};

export function openToSchemaOnly(operations: Record<keyof typeof rules, Operation>): void {
  for (const [name, withhold] of Object.entries(rules))
    Object.assign(operations[name as keyof typeof rules], { withhold });
}
