import { type Loader, parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import type { ChartSpec } from "../../src-main/shared/charts/chart-spec.ts";

const refuse = () => Promise.reject(new Error("A chart never loads a URL."));
const loader: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Expressions are interpreted, because the content policy forbids eval. Import this lazily: Vega is large. */
export function createView(spec: ChartSpec, container?: HTMLElement): View {
  const runtime = parse(compile(spec).spec, undefined, { ast: true });
  return new View(runtime, { expr: expressionInterpreter, renderer: container ? "svg" : "none", container, loader });
}

export async function pictureOf(spec: ChartSpec, format: "png" | "svg"): Promise<Blob> {
  const view = createView(spec);
  try {
    if (format === "svg") return new Blob([await view.toSVG()], { type: "image/svg+xml" });
    const canvas = await view.toCanvas(2);
    return await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));
  } finally {
    view.finalize();
  }
}
