import { RowViews } from "../query/row-views.ts";
import type { Caller } from "../shared/caller.ts";
import type { Home } from "../store/home.ts";
import { Dashboards } from "./dashboards/dashboards.ts";
import { Exports } from "./export/exports.ts";
import { Schedules } from "./schedules.ts";
import type { SmartbookServices } from "./services.ts";
import { Smartbooks } from "./smartbooks.ts";

/** `callerWithId` gives a publisher's rights as they are now, or nothing once they are revoked. */
export function createSmartbookServices(
  base: SmartbookServices & { home: Home },
  callerWithId: (id: string) => Caller | undefined,
) {
  const smartbooks = new Smartbooks(base);
  const dashboards = new Dashboards(base, smartbooks, callerWithId);
  const exports = new Exports(base.home.folder, { ...base, smartbooks, dashboards });
  const schedules = new Schedules({ ...base, smartbooks, dashboards, exports });
  return { smartbooks, dashboards, exports, schedules, rowViews: new RowViews(base) };
}
