import { z } from "zod";
import { answerQuestion } from "../analyst/analyst.ts";
import { Uuid } from "../shared/ids.ts";
import { Problem } from "../shared/problem.ts";
import type { StoredCell } from "../threads/stored-cell.ts";
import { type Call, operation, withdrawn } from "./operation.ts";
import { requestText } from "./request-text.ts";

// MCP hosts commonly give up on a call after 60 seconds.
const maxWaitSeconds = 45;
const pollWaitSeconds = 10;

const ChatInput = z.object({
  thread_uuid: Uuid,
  message: z.string().trim().min(1, "it is empty. Ask a question").max(20_000),
  context_cell_uuids: z.array(Uuid).max(50).nullish().describe("Cells that the question is about"),
  context_dataframes: z
    .array(z.string())
    .max(50)
    .nullish()
    .describe("Names of this thread's results that the question is about"),
  wait_seconds: z.number().min(0).default(maxWaitSeconds),
});

export const chatOperations = {
  submit_chat: operation({
    scope: "query",
    tool: {
      description:
        "Asks a question about the user's data in plain language. Cifra finds the tables, runs SQL and answers with figures from the result. Waits up to 45 s; if the status is still processing, call get_chat_result.",
    },
    input: ChatInput,
    async run(input, call) {
      const { services, caller } = call;
      services.threads.get(caller, input.thread_uuid);
      const context = contextCells(input, call);
      const uuid = services.requests.submit(caller, input.thread_uuid, input.message, (turn) =>
        answerQuestion(services, turn, context),
      );
      try {
        return await services.requests.wait(caller, uuid, Math.min(input.wait_seconds, maxWaitSeconds) * 1000, call);
      } catch (error) {
        // A caller that only lost its connection can come back for the answer.
        if (call.signal.reason === withdrawn) services.requests.cancel(caller, uuid);
        throw error;
      }
    },
    toText: requestText,
  }),

  get_chat_result: operation({
    scope: "query",
    tool: {
      description: "The status and answer of a request from submit_chat. Waits a little if it is still processing.",
      readOnly: true,
    },
    input: z.object({ request_uuid: Uuid }),
    run: ({ request_uuid }, call) =>
      call.services.requests.wait(call.caller, request_uuid, pollWaitSeconds * 1000, call),
    toText: requestText,
  }),

  cancel_chat: operation({
    scope: "query",
    tool: { description: "Stops a request that is still processing." },
    input: z.object({ request_uuid: Uuid }),
    run: ({ request_uuid }, { services, caller }) => services.requests.cancel(caller, request_uuid),
    toText: requestText,
  }),
};

function contextCells(input: z.output<typeof ChatInput>, { services: { cells }, caller }: Call): StoredCell[] {
  const byName = (input.context_dataframes ?? []).map((name) => {
    const cell = cells.named(input.thread_uuid, name);
    if (cell?.frame) return cell;
    const known = [...cells.namesIn(input.thread_uuid)].slice(-20).join(", ") || "none";
    throw new Problem(
      "unknown-dataframe",
      `Unknown dataframe: this thread has none named "${name}". It has: ${known}.`,
    );
  });
  const byId = (input.context_cell_uuids ?? []).map((uuid) => {
    const cell = cells.get(caller, uuid);
    if (cells.named(input.thread_uuid, cell.name)?.uuid === uuid) return cell;
    throw new Problem(
      "foreign-cell",
      `The cell ${uuid} is not in this thread. Run its SQL here with run_sql and thread_uuid.`,
    );
  });
  return [...new Map([...byId, ...byName].map((cell) => [cell.uuid, cell])).values()];
}
