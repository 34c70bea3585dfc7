import { hash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { installedPath } from "../../installation.ts";
import type { Value } from "../../shared/cell.ts";
import { plainText } from "../../shared/format-value.ts";
import { stateKey } from "../../shared/smartbooks/dashboard.ts";
import type { OfflineDashboard } from "../../shared/smartbooks/offline.ts";
import { escapeHtml } from "../../shared/spreadsheet-text.ts";

const maxPreviewRows = 50;

/** A dashboard as one page. With `offline` it holds its own data and may not connect to anything. */
export async function viewerPage(title: string, offline?: OfflineDashboard): Promise<string> {
  const [script = "", style] = await Promise.all(
    ["js", "css"].map((kind) => readFile(installedPath("dist", `viewer.${kind}`), "utf8")),
  );
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash("sha256", script, "base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    ...(offline ? [] : ["connect-src 'self'"]),
  ];
  const data = offline && (await promisify(gzip)(JSON.stringify(offline))).toString("base64");
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:,">
<title>${escapeHtml(title)}</title>
<style>${style}</style>
</head>
<body>
<div id="root"></div>
${offline ? `<noscript>${preview(offline)}</noscript>\n<script type="application/gzip" id="data">${data}</script>` : ""}
<script>${script}</script>
</body>
</html>
`;
}

/** The figures as plain tables, for the previews of mail programs, which run no scripts. */
function preview({ outline, states, tiles, initial }: OfflineDashboard): string {
  const row = (tag: string, values: Value[]) =>
    `<tr>${values.map((value) => `<${tag}>${escapeHtml(plainText(value))}</${tag}>`).join("")}</tr>`;
  const sections = outline.tiles.flatMap(({ name, title }) => {
    const { chart, table } = tiles[states[stateKey(initial)]?.tiles[name] ?? -1] ?? {};
    const data = chart ?? table;
    if (
      !data ||
      data.rows.length === 0 ||
      (table?.row_count ?? data.rows.length) > maxPreviewRows ||
      chart?.omissions?.length
    )
      return [];
    const rows = [
      row(
        "th",
        data.columns.map((column) => column.name),
      ),
      ...data.rows.map((values) => row("td", values)),
    ];
    return `<h2>${escapeHtml(title)}</h2><table>${rows.join("")}</table>`;
  });
  const stamps = outline.sources.map(({ name, read_at }) => `<p>${escapeHtml(name)}: ${read_at}</p>`);
  return `<div class="page"><h1>${escapeHtml(outline.title)}</h1>${[...sections, ...stamps].join("\n")}</div>`;
}
