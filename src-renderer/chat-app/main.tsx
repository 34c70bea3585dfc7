import "../ui/theme.css";
import "./chat-app.css";
import { App } from "@modelcontextprotocol/ext-apps";
import { createRoot } from "react-dom/client";
import type { Cell } from "../../src-main/shared/cell.ts";
import type { ChartData } from "../../src-main/shared/charts/chart.ts";
import { plainChartData } from "../../src-main/shared/charts/plain-data.ts";
import type { ChatRequest } from "../../src-main/shared/request.ts";
import { ChatResult } from "./ChatResult.tsx";

// The page that an MCP Apps host shows inside the chat. It is given a tool's result, and can reach nothing else.
const app = new App({ name: "Cifra", version: "1" });
const root = createRoot(document.querySelector("#root") as HTMLElement);

type Result = ChatRequest | Cell | undefined;

async function show(result: Result): Promise<void> {
  const cell = (result && "cells" in result ? result.cells : [result]).findLast((candidate) => candidate?.rows);
  if (!cell) return;
  root.render(<ChatResult cell={cell} />);
  root.render(<ChatResult cell={cell} chart={await chartOf(cell)} />);
}

async function chartOf({
  uuid,
  chart,
  columns = [],
  rows = [],
  row_count: rowCount = 0,
}: Cell): Promise<ChartData | undefined> {
  const plain = chart && plainChartData(chart, { columns, rows, rowCount });
  if (plain || !chart) return plain;
  // A large result is reduced by Cifra. A host that will not pass the request on still shows the table.
  const read = await app.readServerResource({ uri: `cifra://chart/${uuid}` }).catch(() => undefined);
  const [content] = read?.contents ?? [];
  return content && "text" in content ? (JSON.parse(content.text) as { data?: ChartData }).data : undefined;
}

app.ontoolresult = ({ structuredContent }) => void show(structuredContent as Result);
void app.connect();
