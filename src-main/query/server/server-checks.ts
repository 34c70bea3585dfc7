import { LRUCache } from "lru-cache";
import type { DataframeFiles } from "../../engine/dataframe-files.ts";
import type { Dataframe } from "../../engine/dataframe.ts";
import type { Connection } from "../../engine/duckdb.ts";
import type { Session } from "../../engine/query-database.ts";
import { quoteName } from "../../engine/quote.ts";
import { type Parse, parseSql } from "../../engine/syntax-tree.ts";
import { translator } from "../../shared/messages.ts";
import { Problem } from "../../shared/problem.ts";
import type { Source } from "../../shared/source.ts";
import { type Sampler, sampleRowsOf } from "../../sources/servers/sample.ts";
import { is } from "../../sources/servers/tokens.ts";
import { SourceView } from "../../sources/source-view.ts";
import { droppedRows } from "../checks/dropped-rows.ts";
import type { Finding } from "../checks/inspection.ts";
import { outerJoins } from "../checks/outer-joins.ts";
import { incompletePeriod } from "../checks/periods.ts";
import { innerTies } from "../checks/ties.ts";
import type { Query } from "../query-runner.ts";
import { runChecked } from "../run-checked.ts";
import { edited } from "../sql/edits.ts";
import { toDuckDbSpelling, toServerSpelling } from "./duckdb-spelling.ts";
import type { Scan } from "./route.ts";
import { ServerProber } from "./server-prober.ts";

const messages = {
  unparsed: [
    "This SQL ran on the server, but Cifra's checks cannot parse it, so faults such as a join that multiplies rows were not looked for.",
    "Este SQL se ejecutó en el servidor, pero las comprobaciones de Cifra no pueden analizarlo, así que no se buscaron fallos como una unión que multiplica filas.",
    "Este SQL foi executado no servidor, mas as verificações do Cifra não conseguem analisá-lo, por isso não se procuraram falhas como uma junção que multiplica linhas.",
  ],
  partial: [
    "The checks saw only part of the server's data, so rows that a join loses or repeats may have gone unnoticed.",
    "Las comprobaciones solo vieron parte de los datos del servidor, así que pueden no haber detectado filas que una unión pierde o repite.",
    "As verificações viram só parte dos dados do servidor, por isso podem não ter detectado linhas que uma junção perde ou repete.",
  ],
  pattern: [
    "A LIKE pattern matches nothing as it is typed, but would if capitals and accents were ignored. Spell it as the data does.",
    "Un patrón LIKE no encuentra nada tal como está escrito, pero sí lo haría sin distinguir mayúsculas ni acentos. Escríbalo como en los datos.",
    "Um padrão LIKE não encontra nada como está escrito, mas encontraria sem distinguir maiúsculas nem acentos. Escreva-o como nos dados.",
  ],
} as const;

export interface ServerCheck {
  query: Query;
  scan: Scan;
  server: Source;
  view: SourceView;
  session: Session;
  files: DataframeFiles;
  sample: Sampler;
  /** Guards and runs SQL in the server's dialect. */
  fetch: (sql: string, signal: AbortSignal, maxMs?: number) => Promise<Dataframe>;
}

/** These count rows, or conclude from what is missing, which the first rows of a table cannot support. */
const needWholeTables = [droppedRows, outerJoins, incompletePeriod, innerTies];
const probeLimitMs = 2000;

/** Runs SQL on its server, and checks the result as any other. With `repaired`, that SQL should be run instead. */
export async function runCheckedOnServer(
  check: ServerCheck,
  signal: AbortSignal,
): Promise<{ frame: Dataframe; findings: Finding[]; repaired?: string }> {
  const { query, scan, server, session, files, fetch } = check;
  const { connector } = scan;
  const t = translator(messages, query.language ?? "en");
  const sql = toDuckDbSpelling(scan);
  // Only a LIMIT can make the checks change what is sent, so any other query runs while it is being parsed.
  const early = scan.tokens.some((token) => is(token, "limit", "fetch")) ? undefined : fetch(scan.sql, signal);
  early?.catch(() => {});
  const fetchAsWritten = () => early ?? fetch(scan.sql, signal);
  const tree = await treeOf(session.connection, sql);
  if (!tree) {
    return {
      frame: await fetchAsWritten(),
      findings: [{ code: "not-checked", severity: "note", message: t("unparsed") }],
    };
  }

  const view = copiesView(check.view, server);
  const stored = new Map(scan.references.flatMap(({ table }) => (table ? [[table.name.toLowerCase(), table]] : [])));
  const isLarge = (name: string) => {
    const table = stored.get(name);
    return table !== undefined && table.row_count > sampleRowsOf(table);
  };
  const hasLarge = [...stored.keys()].some(isLarge);
  let prober: ServerProber | undefined;
  const reads = {
    view,
    tables: [...stored.keys()].flatMap((name) => view.resolve([name]) ?? []),
    dataframes: new Map(),
    readsCatalog: scan.tokens.some((token) => is(token, "from")) && stored.size === 0,
  };
  const { frame, findings } = await runChecked(
    { ...query, sql },
    { session, reads, statement: { tree, references: [], readsCatalog: false } },
    signal,
    {
      files,
      skipped: hasLarge ? needWholeTables : [],
      // A profile may be older than the data.
      known: { profileOf: () => undefined, relationshipsAmong: async () => [] },
      async capture(text) {
        if (text === sql) return fetchAsWritten();
        // An error must be about the query as it was written.
        return fetch(toServerSpelling(text, connector), signal).catch((error: unknown) => {
          if (error instanceof Problem && /^(syntax-error|unknown-column)$/.test(error.code)) return fetchAsWritten();
          throw error;
        });
      },
      proberFor: (stop) =>
        (prober = new ServerProber(session, view, query.values, stop, {
          isLarge,
          async copy(name, until) {
            const table = stored.get(name);
            return (
              !table ||
              (await check.sample(session, table, until, `temp.${quoteName(table.name)}`).catch(unlessProblem))
                ?.isWhole === true
            );
          },
          finds: (probe, until) =>
            fetch(toServerSpelling(probe, connector), until, probeLimitMs).then(
              ({ rowCount }) => rowCount > 0,
              unlessProblem,
            ),
        })),
    },
  );

  const kept = findings.flatMap((found): Finding[] => {
    if (found.code.startsWith("value-") && prober?.missedValues) return [];
    if (found.code === "value-has-variants" && connector.ignoresCase) return [];
    const needsDuckDb = found.edits?.some(({ text }) => text.startsWith("strip_accents("));
    if (needsDuckDb && connector.ignoresCase) return [];
    return needsDuckDb ? [{ code: "value-not-found", severity: "warning", message: t("pattern") }] : [found];
  });
  const edits = kept.flatMap((found) => found.edits ?? []);
  if (edits.length > 0)
    return {
      frame,
      findings: kept.filter((found) => found.edits),
      repaired: toServerSpelling(edited(sql, edits), connector),
    };
  const mayLoseRows =
    hasLarge &&
    scan.tokens.some((token, index) => is(token, "join") && !is(scan.tokens[index - 1], "left", "outer", "full"));
  if (mayLoseRows || (prober?.doubts && scan.references.length > 1))
    kept.push({ code: "checks-incomplete", severity: "note", message: t("partial") });
  return { frame, findings: kept };
}

function unlessProblem(error: unknown): undefined {
  if (!(error instanceof Problem)) throw error;
  return undefined;
}

const parses = new LRUCache<string, Parse>({ maxSize: 500_000, sizeCalculation: (_, sql) => sql.length + 1 });

async function treeOf(connection: Connection, sql: string) {
  const parse = parses.get(sql) ?? (await parseSql(connection, sql));
  parses.set(sql, parse);
  return parse.error ? undefined : parse.statements?.[0]?.node;
}

const copiesViews = new WeakMap<Source, SourceView>();

/** The server's tables as a source named `temp`, so that the checks' own SQL finds the session's copies of them. */
function copiesView(view: SourceView, server: Source): SourceView {
  const visible = view.sources.find(({ id }) => id === server.id) ?? server;
  // A count of zero may only mean that the server had no estimate.
  const tables = () => visible.tables.map((table) => ({ ...table, row_count: table.row_count || 2 }));
  const copies = copiesViews.get(visible) ?? new SourceView([{ ...visible, name: "temp", tables: tables() }], () => "");
  copiesViews.set(visible, copies);
  return copies;
}
