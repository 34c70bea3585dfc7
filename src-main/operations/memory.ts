import { z } from "zod";
import { verifyAnswer } from "../analyst/memory/verify.ts";
import { questionKey } from "../analyst/memory/memory.ts";
import { Uuid } from "../shared/ids.ts";
import { Problem } from "../shared/problem.ts";
import type { VerifiedQuery } from "../shared/verified-query.ts";
import { Workspace } from "../threads/workspace.ts";
import { operation } from "./operation.ts";

const verifiedText = ({ question, exampleOnly }: VerifiedQuery) =>
  `${question}${exampleOnly ? ` (an example for the model only: ${exampleOnly})` : ""}`;

// Only the user verifies. A client that could would be able to plant wrong answers for everyone else.
export const memoryOperations = {
  /** Marks an answer right; or, given SQL or another request's answer, corrects it. */
  verify_answer: operation({
    scope: "manage",
    input: z.object({ request_uuid: Uuid, sql: z.string().max(100_000).optional(), cell_uuid: Uuid.optional() }),
    async run({ request_uuid, sql, cell_uuid }, call) {
      const { services, caller } = call;
      const request = await services.requests.wait(caller, request_uuid, 0, call);
      const corrected =
        sql &&
        (await new Workspace(services, caller, request.thread_uuid).runSql(sql, call, { name: "correction" })).uuid;
      const uuid =
        corrected || cell_uuid || (request.status === "completed" && request.cells.findLast(({ rows }) => rows)?.uuid);
      if (!uuid)
        throw new Problem("no-result", "That request has no result to confirm. Give the right SQL to correct it.");
      return verifyAnswer(services, request, services.cells.get(caller, uuid), call);
    },
    toText: (query) => `Remembered: ${verifiedText(query)}`,
  }),

  list_verified: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services, caller }) => ({ queries: services.memory.list(caller) }),
    toText: ({ queries }) => queries.map(verifiedText).join("\n") || "No answers have been confirmed yet.",
  }),

  forget_verified: operation({
    scope: "manage",
    input: z.object({ question: z.string() }),
    run({ question }, { services, caller }) {
      if (!services.memory.find(caller, question))
        throw new Problem(
          "unknown-question",
          "No answer to that question has been confirmed. See `cifra memory list`.",
        );
      services.memory.forget(questionKey(question));
      return { forgotten: question };
    },
    toText: ({ forgotten }) => `Forgot: ${forgotten}`,
  }),
};
