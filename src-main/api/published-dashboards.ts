import { type Context, Hono } from "hono";
import type { z } from "zod";
import { limitBody } from "../auth/body-limit.ts";
import { RowsInput, rowsOf, ViewInput, viewOf } from "../operations/dashboards.ts";
import type { Services } from "../operations/services.ts";
import { Problem, reportOf } from "../shared/problem.ts";
import type { Board } from "../smartbooks/dashboards/board.ts";

const gone = {
  code: "unknown-dashboard",
  message: "There is no dashboard at this address. Its link may have been revoked.",
};

/** DuckDB's errors quote the query, which is not for a viewer to read. */
function reply(context: Context, body: object, status: 200 | 400): Response {
  const withoutSql = (field: string, value: unknown) =>
    typeof value === "string" && ["error", "message", "notice"].includes(field)
      ? value.replace(/\s*\nLINE \d+:.*/s, "")
      : value;
  return context.body(JSON.stringify(body, withoutSql), status, { "Content-Type": "application/json" });
}

/** The view-only addresses. Knowing one lets a viewer send choices to that dashboard, and reach nothing else. */
export function createDashboardDoor(services: Services): Hono {
  const { dashboards } = services;

  function answer<Input>(
    schema: z.ZodType<Input>,
    work: (board: Board, input: Input, signal: AbortSignal, fault?: string) => Promise<object>,
  ) {
    return async (context: Context) => {
      const publication = dashboards.publications.at(context.req.param("address") ?? "");
      if (!publication) return context.json({ error: gone }, 404);
      try {
        const input = schema.safeParse(await context.req.json().catch(() => null));
        if (!input.success)
          throw new Problem("invalid-input", "This dashboard takes only choices for its own filters.");
        const { signal } = context.req.raw;
        const { board, fault } = await dashboards.published(publication, { signal, progress() {} });
        return reply(context, await work(board, input.data, signal, fault), 200);
      } catch (error) {
        return reply(context, { error: reportOf(error) }, 400);
      }
    };
  }

  return new Hono()
    .use(limitBody(2 ** 20), async (context, next) => {
      context.header("Cache-Control", "no-store");
      context.header("X-Frame-Options", "DENY");
      context.header("X-Content-Type-Options", "nosniff");
      await next();
    })
    .get("/:address", async (context) => {
      const publication = dashboards.publications.at(context.req.param("address"));
      if (!publication) return context.text(gone.message, 404);
      const { viewerPage } = await import("../smartbooks/export/viewer-page.ts");
      return context.html(await viewerPage(publication.document.title));
    })
    .post(
      "/:address/view",
      answer(ViewInput, async (board, input, _, notice) => {
        const view = await viewOf(board, input);
        return { ...view, outline: { ...view.outline, notice } };
      }),
    )
    .post(
      "/:address/rows",
      answer(RowsInput, (board, input, signal) => rowsOf(services, board, input, signal)),
    );
}
