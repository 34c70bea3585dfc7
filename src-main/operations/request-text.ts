import { cellText, tableText } from "../shared/cell-text.ts";
import type { ChatRequest } from "../shared/request.ts";

/** A request for a reader of text alone: the answer, the ids, and what to do next. */
export function requestText(request: ChatRequest): string {
  const { lead, next } = stateText(request);
  return [
    lead,
    ...request.cells.map((cell) => `${cellText(cell)}\nCode:\n${cell.code}`),
    request.sources.length > 0 && `Sources: ${request.sources.join(", ")}`,
    `status ${request.status}, request_uuid ${request.uuid}, thread_uuid ${request.thread_uuid}\nNext: ${next}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function stateText(request: ChatRequest): { lead: string; next: string } {
  switch (request.status) {
    case "completed":
      return { lead: request.answer, next: "save_to_smartbook keeps this; submit_chat asks a follow-up." };
    case "processing":
      return { lead: "Still working.", next: "call get_chat_result with this request_uuid, or cancel_chat." };
    case "needs_input":
      return {
        lead: [
          request.question,
          ...request.suggestions.map((text) => `- ${text}`),
          ...request.tables.map(tableText),
        ].join("\n"),
        next: "answer with submit_chat in this thread, or query these tables with run_sql.",
      };
    case "failed":
      return {
        lead: `Failed (${request.error.code}): ${request.error.message}`,
        next: "ask again with submit_chat, or use run_sql.",
      };
    case "cancelled":
      return { lead: "Cancelled.", next: "ask again with submit_chat." };
  }
}
