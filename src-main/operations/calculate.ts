import { z } from "zod";
import { operation } from "./operation.ts";

export const calculateOperations = {
  calculate: operation({
    scope: "query",
    tool: {
      description: "Exact decimal arithmetic: + - * / ^, brackets, round, abs, sqrt, min, max, sum, avg.",
      readOnly: true,
    },
    input: z.object({ expression: z.string().max(2000) }),
    run: async ({ expression }) => (await import("../query/calculate.ts")).calculate(expression),
    toText: ({ value, exact }) => (exact ? value : `${value} (rounded)`),
  }),
};
