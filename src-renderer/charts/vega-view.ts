import { type Loader, parse, View } from "vega";
import { expressionInterpreter } from "vega-interpreter";
import { compile } from "vega-lite";
import type { ChartSpec } from "../../src-main/shared/charts/chart-spec.ts";

const refuse = () => Promise.reject(new Error("A chart never loads a URL."));
const loader: Loader = { load: refuse, sanitize: refuse, http: refuse, file: refuse };

/** Expressions are interpreted, because the content policy forbids eval. Import this lazily: Vega is large. */
export async function createView(spec: ChartSpec, container?: HTMLElement, signal?: AbortSignal): Promise<View> {
  // Each step is a task of its own, so that a page of charts does not freeze the window.
  const step = async <T>(work: () => T) => {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    return work();
  };
  const compiled = await step(() => compile(spec).spec);
  const runtime = await step(() => parse(compiled, undefined, { ast: true }));
  await step(() => {});
  return new View(runtime, { expr: expressionInterpreter, renderer: container ? "svg" : "none", container, loader });
}

export async function pictureOf(spec: ChartSpec, format: "png" | "svg"): Promise<Blob> {
  const view = await createView(spec);
  try {
    if (format === "svg") return new Blob([await view.toSVG()], { type: "image/svg+xml" });
    const canvas = await view.toCanvas(2);
    return await new Promise((resolve) => canvas.toBlob((blob) => resolve(blob ?? new Blob())));
  } finally {
    view.finalize();
  }
}
