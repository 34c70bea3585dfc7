import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ImageDown, SlidersHorizontal } from "lucide-react";
import { useMemo, useState } from "react";
import { useLocale } from "react-aria-components";
import type { Cell } from "../../src-main/shared/cell.ts";
import { chartSpec } from "../../src-main/shared/charts/chart-spec.ts";
import type { Chart, ChartData } from "../../src-main/shared/charts/chart.ts";
import { plainChartData } from "../../src-main/shared/charts/plain-data.ts";
import { callOperation } from "../api/client.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { saveFile } from "../ui/save-file.ts";
import { ChartEditor } from "./ChartEditor.tsx";
import { ChartView, heightOf } from "./ChartView.tsx";

const messages = { edit: ["Edit chart", "Editar gráfico", "Editar gráfico"] } as const;

interface Props {
  cell: Cell;
  chart: Chart;
  /** Whether its settings show from the start. */
  isOpen?: boolean;
  onChange: (chart: Chart) => void;
}

/** A cell's chart. Clicking it opens its settings. */
export function CellChart({ cell, chart, isOpen = false, onChange }: Props) {
  const t = useMessages(messages);
  const { locale } = useLocale();
  const [isEditing, setEditing] = useState(isOpen);
  const { uuid, result_id, columns, rows, row_count: rowCount = 0, truncated } = cell;
  const plain = useMemo(
    () => (columns && rows && !truncated ? plainChartData(chart, { columns, rows, rowCount }) : undefined),
    [chart, columns, rows, rowCount, truncated],
  );
  const reduced = useQuery({
    queryKey: ["chart", uuid, result_id, chart],
    queryFn: ({ signal }) => callOperation("get_chart", { cell_uuid: uuid, chart }, { signal }),
    enabled: !plain,
    placeholderData: keepPreviousData,
    gcTime: 10_000,
  });
  const data = plain ?? reduced.data?.data;

  async function save(drawn: ChartData, format: "png" | "svg") {
    const { pictureOf } = await import("./vega-view.ts");
    const spec = chartSpec(drawn, { locale, width: 800, height: heightOf(drawn) + 100 });
    saveFile(`${cell.name}.${format}`, await pictureOf({ ...spec, title: chart.title, padding: 16 }, format));
  }

  return (
    <div className="cell-chart stack">
      {chart.title && <h3>{chart.title}</h3>}
      <ErrorNotice error={plain ? undefined : reduced.error} />
      {data ? (
        <ChartView data={data} onPick={() => setEditing(true)} />
      ) : (
        reduced.isPending && <div className={chart.type === "headline" ? undefined : "chart"} />
      )}
      <div className="row chart-tools">
        <Button
          variant="quiet"
          icon={SlidersHorizontal}
          aria-expanded={isEditing}
          onPress={() => setEditing(!isEditing)}
        >
          {t("edit")}
        </Button>
        {data &&
          (["png", "svg"] as const).map((format) => (
            <Button key={format} variant="quiet" icon={ImageDown} onPress={() => save(data, format)}>
              {format.toUpperCase()}
            </Button>
          ))}
      </div>
      {isEditing && <ChartEditor chart={chart} columns={columns ?? reduced.data?.columns ?? []} onChange={onChange} />}
    </div>
  );
}
