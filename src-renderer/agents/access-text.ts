import type { Access } from "../../src-main/shared/client.ts";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";

export const scopeMessages = {
  query: ["Ask questions and run SQL", "Preguntar y ejecutar SQL", "Perguntar e executar SQL"],
  python: ["Run Python", "Ejecutar Python", "Executar Python"],
  plugins: ["Use plugins", "Usar complementos", "Usar plugins"],
  save: ["Save and publish Smartbooks", "Guardar y publicar Smartbooks", "Salvar e publicar Smartbooks"],
  sources: [
    "Add any file on this computer, without asking",
    "Añadir cualquier archivo de este equipo, sin preguntar",
    "Adicionar qualquer arquivo deste computador, sem perguntar",
  ],
} as const;

const messages = {
  all: ["all your sources", "todas tus fuentes", "todas as suas fontes"],
  none: ["no source", "ninguna fuente", "nenhuma fonte"],
  values: [
    "Can read the data in {sources}, and the threads about it.",
    "Puede leer los datos de {sources} y las conversaciones sobre ellos.",
    "Pode ler os dados de {sources} e as conversas sobre eles.",
  ],
  schema: [
    "Can read only the table and column names of {sources}.",
    "Solo puede leer los nombres de tablas y columnas de {sources}.",
    "Só pode ler os nomes de tabelas e colunas de {sources}.",
  ],
  hidden: [
    "{count, plural, =0 {} one {# column is hidden.} other {# columns are hidden.}}",
    "{count, plural, =0 {} one {# columna oculta.} other {# columnas ocultas.}}",
    "{count, plural, =0 {} one {# coluna oculta.} other {# colunas ocultas.}}",
  ],
} as const;

export function useSources() {
  return useOperation("list_sources", {}, ["sources"]).data?.sources ?? [];
}

/** What a client with this access can read, as a sentence. */
export function useReachText({ sourceIds, privacy }: Access): string {
  const t = useMessages(messages);
  const names = useSources().flatMap(({ id, name }) => (sourceIds.includes(id) ? [name] : []));
  const sources = sourceIds === "all" ? t("all") : names.join(", ") || t("none");
  return `${t(privacy.schemaOnly ? "schema" : "values", { sources })} ${t("hidden", { count: privacy.hiddenColumns.length })}`;
}
