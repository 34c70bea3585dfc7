import {
  ChartColumn,
  Database,
  Gauge,
  type LucideIcon,
  Plus,
  Puzzle,
  SlidersHorizontal,
  SquareTerminal,
  TableProperties,
  Type,
} from "lucide-react";
import type { CellKind } from "../../src-main/shared/cell.ts";
import type { EditableKind } from "../../src-main/shared/smartbooks/edit.ts";
import { Button } from "../ui/Button.tsx";
import { MenuButton } from "../ui/MenuButton.tsx";
import { useMessages } from "../ui/messages.ts";
import { useOptions } from "../ui/use-options.ts";

const kindMessages = {
  markdown: ["Text", "Texto", "Texto"],
  figure: ["Headline figure", "Cifra destacada", "Número em destaque"],
  chart: ["Chart", "Gráfico", "Gráfico"],
  pivot: ["Pivot", "Tabla dinámica", "Tabela dinâmica"],
  input: ["Input", "Control", "Controle"],
  sql: ["SQL", "SQL", "SQL"],
  python: ["Python", "Python", "Python"],
} as const;

const messages = {
  add: ["Add a cell", "Añadir una celda", "Adicionar uma célula"],
  below: ["Add a cell below {name}", "Añadir una celda bajo {name}", "Adicionar uma célula abaixo de {name}"],
} as const;

export const kindIcons: Record<CellKind, LucideIcon> = {
  markdown: Type,
  figure: Gauge,
  chart: ChartColumn,
  pivot: TableProperties,
  input: SlidersHorizontal,
  sql: Database,
  python: SquareTerminal,
  tool: Puzzle,
};

type OnAdd = (kind: EditableKind) => void;

function useKinds(onAdd: OnAdd) {
  const kinds = Object.entries(useOptions(kindMessages)) as [EditableKind, string][];
  return kinds.map(([kind, label]) => ({ label, icon: kindIcons[kind], run: () => onAdd(kind) }));
}

export function AddCellBar({ onAdd }: { onAdd: OnAdd }) {
  const t = useMessages(messages);
  return (
    <fieldset className="row add-cell" aria-label={t("add")}>
      <Plus className="muted" aria-hidden />
      {useKinds(onAdd).map(({ label, icon, run }) => (
        <Button key={label} variant="quiet" icon={icon} onPress={run}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}

export function AddCellMenu({ name, onAdd }: { name: string; onAdd: OnAdd }) {
  const t = useMessages(messages);
  return <MenuButton variant="quiet" icon={Plus} aria-label={t("below", { name })} actions={useKinds(onAdd)} />;
}
