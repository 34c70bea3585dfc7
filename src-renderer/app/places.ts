import { Cable, Database, Library, Puzzle, Settings, TableProperties } from "lucide-react";

export const placeNames = {
  smartbooks: ["Smartbooks", "Smartbooks", "Smartbooks"],
  sources: ["Data", "Datos", "Dados"],
  catalog: ["Catalog", "Catálogo", "Catálogo"],
  plugins: ["Plugins", "Complementos", "Plugins"],
  agents: ["Agents", "Agentes", "Agentes"],
  settings: ["Settings", "Ajustes", "Configurações"],
  ask: ["New question", "Nueva pregunta", "Nova pergunta"],
  search: ["Search", "Buscar", "Buscar"],
} as const;

/** The pages that the sidebar and the command palette lead to. Ctrl and a number opens the one in that position. */
export const places = [
  { page: "smartbooks", icon: Library },
  { page: "sources", icon: Database },
  { page: "catalog", icon: TableProperties },
  { page: "plugins", icon: Puzzle },
  { page: "agents", icon: Cable },
  { page: "settings", icon: Settings },
] as const;

export function shortcutLabel(key: string): string {
  return navigator.userAgent.includes("Mac") ? `⌘${key}` : `Ctrl+${key}`;
}
