import "./plugins.css";
import type { Cell } from "../../src-main/shared/cell.ts";
import { ChartView } from "../charts/ChartView.tsx";
import { Notice } from "../ui/Notice.tsx";

/** What a plugin's tool said and drew. It shows nothing for any other cell. */
export function ToolOutput({ cell: { text, force, charts = [] } }: { cell: Cell }) {
  return (
    <>
      {force && (
        <Notice tone="note">
          <span className="plugin-force">{force}</span>
        </Notice>
      )}
      {text && text !== force && <p className="plugin-text">{text}</p>}
      {charts.map((data, index) => (
        <div key={index} className="stack">
          {data.chart.title && <h3>{data.chart.title}</h3>}
          <ChartView data={data} />
        </div>
      ))}
    </>
  );
}
