import { z } from "zod";
import { existingEnvironment } from "../python/environment.ts";
import { pythonFolder } from "../python/uv.ts";
import { user } from "../shared/caller.ts";
import { Uuid } from "../shared/ids.ts";
import { presentCell } from "../threads/stored-cell.ts";
import { Workspace } from "../threads/workspace.ts";
import { type Call, operation } from "./operation.ts";
import { pageText } from "./queries.ts";

const figuresOf = (cellUuid: string, { services, caller }: Call) =>
  services.cells.get(caller, cellUuid).python?.figures ?? [];

export const pythonOperations = {
  run_python: operation({
    scope: "python",
    tool: {
      description:
        "Runs Python offline, with pandas (pd), NumPy (np), SciPy, statsmodels and matplotlib (plt). The thread's dataframes are variables; the last expression is the result, kept as a dataframe.",
    },
    input: z.object({ code: z.string().max(200_000), thread_uuid: Uuid, name: z.string().max(200).optional() }),
    async run({ code, thread_uuid, name }, call) {
      const { services, caller } = call;
      const workspace = new Workspace(services, caller, thread_uuid);
      if (name) workspace.requireFreeName(name);
      if (caller.id === user.id) services.python.approve(code);
      const request = { code, name: name || "python", caller, containerUuid: thread_uuid };
      return presentCell(workspace.keep(await services.python.cell(request, call)));
    },
    toText: pageText,
    images: ({ uuid }, call) => figuresOf(uuid, call),
  }),

  /** As PNG, in base64. They are left out of the cell itself, which models read. */
  get_figures: operation({
    scope: "query",
    input: z.object({ cell_uuid: Uuid, run_id: z.string().optional() }),
    run: ({ cell_uuid }, call) => ({ figures: figuresOf(cell_uuid, call) }),
  }),

  get_python: operation({
    scope: "manage",
    input: z.object({ set_up: z.boolean().default(false) }),
    async run({ set_up }, call) {
      const { home, env, python } = call.services;
      if (!set_up && !existingEnvironment(pythonFolder(home.folder, env))) return { ready: false, sandboxed: false };
      return { ready: true, sandboxed: Boolean((await python.kernels.prepare(call)).sandbox) };
    },
    toText: ({ ready, sandboxed }) =>
      !ready
        ? "Python is set up on first use."
        : `Python is ready. ${sandboxed ? "It runs in the sandbox." : "There is no sandbox here, so code from a model or client waits for your approval."}`,
  }),
};
