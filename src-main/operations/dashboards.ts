import { z } from "zod";
import { Uuid } from "../shared/ids.ts";
import { reportOf } from "../shared/problem.ts";
import type { RowPage } from "../shared/smartbooks/dashboard.ts";
import { Timetable } from "../shared/smartbooks/schedule.ts";
import { DashboardState, RowView, Selection } from "../shared/smartbooks/settings.ts";
import type { Board } from "../smartbooks/dashboards/board.ts";
import type { Publication } from "../smartbooks/dashboards/publications.ts";
import { tileRows } from "../smartbooks/dashboards/tile-rows.ts";
import { SmartbookId } from "./notebook.ts";
import { operation } from "./operation.ts";
import type { Services } from "./services.ts";

/** All that a viewer can send. */
export const ViewInput = z.object({ state: DashboardState });
export const RowsInput = ViewInput.extend({
  tile: z.string(),
  drill: z.object({ selection: Selection.optional(), part: z.int().min(0) }).optional(),
  view: RowView,
  offset: z.int().min(0),
  limit: z.int().min(1).max(10_000).optional(),
});

/** Long enough for the figures to be drawn before the next queries take the processor. */
const prepareAfterMs = 150;

export async function viewOf(board: Board, { state }: z.output<typeof ViewInput>) {
  const [outline, view] = await Promise.all([board.outline(), board.view(state)]);
  setTimeout(() => void board.queries.partials.prepare().catch(reportOf), prepareAfterMs).unref();
  return { outline, ...view };
}

export async function rowsOf(
  { rowViews }: Services,
  board: Board,
  input: z.output<typeof RowsInput>,
  signal: AbortSignal,
): Promise<RowPage> {
  const { frame, parts } = await tileRows(board, input);
  return { ...(await rowViews.page(frame, input.view, input.offset, signal, input.limit)), parts };
}

export function presentPublication(
  { host }: Services,
  { uuid, address, publisher, published_at, frozenModel, canDrill }: Publication,
) {
  const url = `${host.url}/dashboard/${address}`;
  return { uuid, url, published_at, published_by: publisher.name, frozen: Boolean(frozenModel), drill: canDrill };
}

export const dashboardOperations = {
  view_dashboard: operation({
    scope: "manage",
    input: ViewInput.extend(SmartbookId.shape),
    run: async (input, call) => viewOf(await call.services.dashboards.draft(input.smartbook_uuid, call), input),
  }),

  get_dashboard_rows: operation({
    scope: "manage",
    input: RowsInput.extend(SmartbookId.shape),
    run: async (input, call) =>
      rowsOf(call.services, await call.services.dashboards.draft(input.smartbook_uuid, call), input, call.signal),
  }),

  /** What whoever arranges the dashboard can add to it. */
  get_dashboard_choices: operation({
    scope: "manage",
    input: SmartbookId,
    async run({ smartbook_uuid }, call) {
      const board = await call.services.dashboards.draft(smartbook_uuid, call);
      return {
        hidden: board.tiles.map(({ outline }) => outline).filter(({ hidden }) => hidden),
        filters: board.filters.possibleTargets(),
      };
    },
  }),

  list_publications: operation({
    scope: "manage",
    input: SmartbookId,
    run: ({ smartbook_uuid }, { services }) => ({
      publications: services.dashboards.publications
        .of(smartbook_uuid)
        .map((each) => presentPublication(services, each)),
    }),
  }),

  revoke_publication: operation({
    scope: "manage",
    input: SmartbookId.extend({ publication_uuid: Uuid }),
    run({ smartbook_uuid, publication_uuid }, { services }) {
      const { publications } = services.dashboards;
      for (const each of publications.of(smartbook_uuid)) if (each.uuid === publication_uuid) publications.remove(each);
      return {};
    },
  }),

  get_schedule: operation({
    scope: "manage",
    input: SmartbookId,
    run: ({ smartbook_uuid }, { services }) => ({ schedule: services.schedules.get(smartbook_uuid) }),
  }),

  set_schedule: operation({
    scope: "manage",
    input: SmartbookId.extend({ timetable: Timetable.nullable() }),
    async run({ smartbook_uuid, timetable }, { services }) {
      await services.schedules.set(smartbook_uuid, timetable);
      return { schedule: services.schedules.get(smartbook_uuid) };
    },
  }),
};
