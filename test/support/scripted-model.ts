import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export type Turn = { text: string } | { tool: string; input: object | string } | { status: number } | "stall";
type Said = Exclude<Turn, "stall" | { status: number }>;
export type Script = (Turn | ((request: any) => Turn | Promise<Turn>))[];

const argumentsOf = (input: object | string) => (typeof input === "string" ? input : JSON.stringify(input));

/** Each provider's streaming format, by the path that it is asked on. */
const formats: Record<string, (turn: Said, id: string) => object[]> = {
  "/chat/completions": (turn, id) => [
    {
      choices: [
        {
          delta:
            "text" in turn
              ? { content: turn.text }
              : {
                  tool_calls: [
                    {
                      index: 0,
                      id,
                      type: "function",
                      function: { name: turn.tool, arguments: argumentsOf(turn.input) },
                    },
                  ],
                },
        },
      ],
    },
    {
      choices: [{ delta: {}, finish_reason: "text" in turn ? "stop" : "tool_calls" }],
      usage: { prompt_tokens: 10, completion_tokens: 5 },
    },
  ],
  "/messages": (turn, id) => [
    { type: "message_start", message: { id, usage: { input_tokens: 10 } } },
    {
      type: "content_block_start",
      index: 0,
      content_block: "text" in turn ? { type: "text", text: "" } : { type: "tool_use", id, name: turn.tool },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta:
        "text" in turn
          ? { type: "text_delta", text: turn.text }
          : { type: "input_json_delta", partial_json: argumentsOf(turn.input) },
    },
    { type: "content_block_stop", index: 0 },
    {
      type: "message_delta",
      delta: { stop_reason: "text" in turn ? "end_turn" : "tool_use" },
      usage: { output_tokens: 5 },
    },
    { type: "message_stop" },
  ],
  "/responses": (turn, id) => {
    const item =
      "text" in turn
        ? { type: "message", id }
        : {
            type: "function_call",
            id,
            call_id: id,
            name: turn.tool,
            arguments: argumentsOf(turn.input),
            status: "completed",
          };
    return [
      { type: "response.output_item.added", output_index: 0, item },
      ...("text" in turn ? [{ type: "response.output_text.delta", item_id: id, delta: turn.text }] : []),
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { usage: { input_tokens: 10, output_tokens: 5 } } },
    ];
  },
  ":streamGenerateContent": (turn) => [
    {
      candidates: [
        {
          content: {
            role: "model",
            parts: ["text" in turn ? turn : { functionCall: { name: turn.tool, args: turn.input } }],
          },
          finishReason: "STOP",
        },
      ],
    },
  ],
};

/** A model server on loopback that plays a script, repeating its last turn. */
export async function scriptedModel(script: Script) {
  const requests: any[] = [];
  const headers: http.IncomingHttpHeaders[] = [];

  async function respond(request: http.IncomingMessage, response: http.ServerResponse) {
    const body = await json(request);
    const next = script[Math.min(requests.length, script.length - 1)] ?? "stall";
    requests.push(body);
    headers.push(request.headers);
    const turn = typeof next === "function" ? await next(body) : next;
    if (turn === "stall") return;
    if ("status" in turn) {
      response.writeHead(turn.status, { "content-type": "application/json", "retry-after-ms": "10" });
      response.end(JSON.stringify({ error: { message: "scripted failure" } }));
      return;
    }
    const format = Object.entries(formats).find(([path]) => request.url?.includes(path))?.[1];
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(
      format?.(turn, `call_${requests.length}`)
        .map((event) => `data: ${JSON.stringify(event)}\n\n`)
        .join(""),
    );
  }

  const server = http.createServer((request, response) => void respond(request, response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return {
    url,
    requests,
    headers,
    env: { CIFRA_MODEL: "compatible:scripted", CIFRA_MODEL_URL: url },
    close: () => server.close().closeAllConnections(),
  };
}
