import type { Value } from "../../src-main/shared/cell.ts";
import type { CellFields, EditableKind } from "../../src-main/shared/smartbooks/edit.ts";
import type { DashboardState, Selection } from "../../src-main/shared/smartbooks/settings.ts";
import type { testOwner } from "./owner.ts";

type Owner = Awaited<ReturnType<typeof testOwner>>;

/** SQL, or a kind with its code or settings. */
export type CellSource = string | [kind: EditableKind, content: string | object, fields?: CellFields];

/** A Smartbook with these cells, by name, which have all been run. */
export async function smartbookWith(cifra: Owner, cells: Record<string, CellSource>) {
  const { smartbook_uuid } = await cifra.call("create_smartbook", { title: "Test" });
  const id = { smartbook_uuid };
  const codeOf = (content: string | object) => (typeof content === "string" ? content : JSON.stringify(content));
  const all = async () => (await cifra.call("get_smartbook", id)).cells;
  async function cell(name: string) {
    const found = (await all()).find((each) => each.name === name);
    if (!found) throw new Error(`There is no cell ${name}`);
    return found;
  }
  const add = (name: string, source: CellSource) => {
    const [kind, content, fields] = typeof source === "string" ? (["sql", source, {}] as const) : source;
    return cifra.call("edit_smartbook", { ...id, edit: { type: "add", kind, name, code: codeOf(content), ...fields } });
  };
  const refresh = () => cifra.call("refresh_smartbook", id);
  const view = (selections: Selection[] = [], inputs: DashboardState["inputs"] = {}) =>
    cifra.call("view_dashboard", { ...id, state: { selections, inputs } });
  for (const [name, source] of Object.entries(cells)) await add(name, source);
  await refresh();
  return {
    id,
    all,
    cell,
    add,
    refresh,
    view,
    rows: async (name: string) => (await cell(name)).rows,
    statuses: async () => Object.fromEntries((await all()).map(({ name, run }) => [name, run.status])),
    update: async (name: string, fields: CellFields) =>
      cifra.call("edit_smartbook", { ...id, edit: { type: "update", cell_uuid: (await cell(name)).uuid, ...fields } }),
    remove: async (name: string) =>
      cifra.call("edit_smartbook", { ...id, edit: { type: "remove", cell_uuid: (await cell(name)).uuid } }),
    filterBy: (...filters: [table: string, column: string][]) =>
      cifra.call("edit_smartbook", {
        ...id,
        edit: { type: "filters", filters: filters.map(([table, column]) => ({ table, column })) },
      }),
  };
}

/** Each tile's rows, or its error. */
export function figuresOf({
  tiles,
}: {
  tiles: Record<string, { chart?: { rows: Value[][] }; table?: { rows: Value[][] }; error?: string }>;
}) {
  return Object.fromEntries(
    Object.entries(tiles).map(([name, tile]) => [name, tile.error ?? (tile.chart ?? tile.table)?.rows]),
  );
}

export const salesCsv = `day,region,product,amount
2025-01-05,North,Tea,10
2025-01-20,South,Tea,20
2025-02-03,North,Coffee,40
2025-02-28,South,Coffee,80
2025-02-28,,Coffee,160
`;
