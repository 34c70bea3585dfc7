import type {
  DashboardOutline,
  DashboardView,
  RowPage,
  RowsRequest,
} from "../../src-main/shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../src-main/shared/smartbooks/offline.ts";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";

export type Shown = DashboardView & { outline: DashboardOutline };

/** What a dashboard is drawn from: the owner's draft, a published address, or an exported page's own data. */
export interface Backend {
  key: string;
  view(state: DashboardState, signal: AbortSignal): Promise<Shown>;
  rows(request: RowsRequest & { limit: number }, signal?: AbortSignal): Promise<RowPage>;
  /** How to learn of new data: the owner's events, or asking again. */
  watches?: string[];
  pollMs?: number;
  /** Set on an exported page, which holds only some states, with one value of each filter. */
  offline?: OfflineDashboard;
}
