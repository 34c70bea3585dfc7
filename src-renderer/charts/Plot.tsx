import { useEffect, useEffectEvent, useMemo, useRef, useState, useSyncExternalStore } from "react";
import { useLocale } from "react-aria-components";
import type { View } from "vega";
import type { Point } from "../../src-main/shared/charts/chart-points.ts";
import { chartSpec } from "../../src-main/shared/charts/chart-spec.ts";
import type { ChartData } from "../../src-main/shared/charts/chart.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import { useSize } from "../ui/use-observed.ts";

export interface PlotProps {
  data: ChartData;
  /** Called with the row of the mark that was clicked, or with nothing for a click beside the marks. */
  onPick?: (row: number | undefined, isAdding: boolean) => void;
  /** The rows to bring forward. The others fade. */
  picked?: readonly number[];
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");

function followScheme(onChange: () => void): () => void {
  darkScheme.addEventListener("change", onChange);
  return () => darkScheme.removeEventListener("change", onChange);
}

/** Fills its box with a chart. New data for the same chart moves the marks without building the view again. */
export function Plot({ data, onPick, picked }: PlotProps) {
  const { locale } = useLocale();
  const theme = useSyncExternalStore(followScheme, () =>
    darkScheme.matches && !document.documentElement.classList.contains("paper") ? "dark" : "light",
  );
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [view, setView] = useState<View>();
  const [isDrawn, setDrawn] = useState(false);
  const [error, setError] = useState<Error>();
  const [tip, setTip] = useState<{ point: Point; left: number; top: number }>();
  const spec = useMemo(() => chartSpec(data, { locale, theme, ...size }), [data, locale, theme, size]);
  const layout = useMemo(() => JSON.stringify({ ...spec, data: { ...spec.data, values: [] } }), [spec]);
  const pick = useEffectEvent((point: Point | undefined, { shiftKey, ctrlKey, metaKey }: MouseEvent) =>
    onPick?.(point?.row, shiftKey || ctrlKey || metaKey),
  );

  useEffect(() => {
    if (size.width === 0) return undefined;
    let built: View | undefined;
    const stopper = new AbortController();
    const pointOf = (item?: { datum?: Point; mark?: { marktype: string } } | null) =>
      item?.datum?.facts && item.mark?.marktype !== "line" ? item.datum : undefined;
    void (async () => {
      const { createView } = await import("./vega-view.ts");
      if (stopper.signal.aborted || !box.current) return;
      built = (await createView(JSON.parse(layout), box.current, stopper.signal))
        .addEventListener("click", (event, item) => pick(pointOf(item), event as MouseEvent))
        .addEventListener("pointerout", () => setTip(undefined))
        .addEventListener("pointerover", (event, item) => {
          const [point, { clientX, clientY }] = [pointOf(item), event as MouseEvent];
          setTip(point && { point, left: Math.min(clientX, innerWidth - 260), top: clientY });
        });
      setTimeout(() => stopper.signal.aborted || setView(built));
    })().catch((thrown: Error) => stopper.signal.aborted || setError(thrown));
    return () => {
      stopper.abort();
      built?.finalize();
    };
  }, [layout, size.width]);

  const fitted = useRef<{ room?: string; view?: View }>({});
  const pickedKey = picked?.join();
  useEffect(() => {
    const rows = pickedKey ? new Set(pickedKey.split(",").map(Number)) : undefined;
    const points = spec.data.values.map((point) => ({ ...point, dimmed: rows && !rows.has(point.row ?? -1) }));
    // Fitting the axes takes a second pass, which only labels of another length call for.
    const room = labelLengths(points);
    if (room !== fitted.current.room || view !== fitted.current.view) view?.resize();
    fitted.current = { room, view };
    view
      ?.data("points", points)
      .runAsync()
      .then(() => setDrawn(true), setError);
  }, [view, spec, pickedKey]);

  return (
    <div className={onPick ? "plot clickable" : "plot"} aria-busy={!isDrawn && !error}>
      <div ref={box} />
      <ErrorNotice error={error} />
      {tip && (
        <dl className="plot-tip" style={{ left: tip.left, top: tip.top }}>
          {tip.point.facts.map(([heading, value], index) => (
            <div key={index}>
              <dt>{heading}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

function labelLengths(points: Point[]): string {
  const longest = (lengthOf: (point: Point) => number) =>
    points.reduce((most, point) => Math.max(most, lengthOf(point)), 0);
  return [
    longest(({ x }) => String(x).length),
    longest(({ y }) => (y ?? 0).toFixed().length + Number((y ?? 0) < 0) * 100),
    new Set(points.map(({ series }) => series)).values().toArray().join().length,
  ].join();
}
