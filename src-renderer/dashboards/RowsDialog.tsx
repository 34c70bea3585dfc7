import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { type Drill, rowsPerPage } from "../../src-main/shared/smartbooks/dashboard.ts";
import type { DashboardState } from "../../src-main/shared/smartbooks/settings.ts";
import { DataGrid } from "../results/DataGrid.tsx";
import type { RowSource } from "../results/row-source.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import type { Backend } from "./backend.ts";
import { heldMessages } from "./TileTable.tsx";

const messages = {
  ...heldMessages,
  rows: [
    "{count, plural, one {# row} other {# rows}}",
    "{count, plural, one {# fila} other {# filas}}",
    "{count, plural, one {# linha} other {# linhas}}",
  ],
} as const;

interface Props {
  backend: Backend;
  state: DashboardState;
  tile: string;
  id: string;
  title: string;
  /** Without it, the tile's own figures. */
  drill: Omit<Drill, "part"> | undefined;
  onClose: () => void;
}

export function RowsDialog({ backend, state, tile, id, title, drill, onClose }: Props) {
  const t = useMessages(messages);
  const [part, setPart] = useState(0);
  const request = { state, tile, drill: drill && { ...drill, part } };
  const key = JSON.stringify([backend.key, id, request]);
  const fetch: RowSource["fetch"] = (view, offset, limit, signal) =>
    backend.rows({ ...request, view, offset, limit }, signal);
  const {
    data: page,
    error,
    isPending,
  } = useQuery({ queryKey: ["tile rows", key], queryFn: ({ signal }) => fetch({}, 0, rowsPerPage, signal), gcTime: 0 });
  const { row_count: count = 0, whole_count: total = count, parts = [] } = page ?? {};
  return (
    <Dialog isWide title={title} onClose={onClose}>
      <ErrorNotice error={error} />
      {isPending && <progress aria-label={title} />}
      {page && (
        <>
          <div className="row">
            {parts.length > 1 &&
              parts.map((name, index) => (
                <Button
                  key={index}
                  variant={index === part ? "primary" : undefined}
                  aria-pressed={index === part}
                  onPress={() => setPart(index)}
                >
                  {name}
                </Button>
              ))}
            <span className="muted">{total > count ? t("some", { count, total }) : t("rows", { count })}</span>
          </div>
          <DataGrid
            key={key}
            source={{ key, name: title, columns: page.columns, rowCount: count, preview: page.rows, fetch }}
          />
        </>
      )}
    </Dialog>
  );
}
