import type { Catalog } from "../catalog/catalog.ts";
import type { PluginServices } from "../plugins/call-tool.ts";
import type { FrameServices } from "../query/chart-data.ts";
import type { PythonCells } from "../threads/python-cells.ts";
import type { WorkspaceServices } from "../threads/workspace.ts";

export interface SmartbookServices extends WorkspaceServices, FrameServices, PluginServices {
  catalog: Catalog;
  python: PythonCells;
}
