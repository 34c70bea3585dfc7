import { useState } from "react";
import type { FilterTarget } from "../../src-main/shared/smartbooks/settings.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Checkbox } from "../ui/Checkbox.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  title: ["Choose filters", "Elegir filtros", "Escolher filtros"],
  help: [
    "A filter applies to every tile whose data it can reach. The others say that it does not.",
    "Un filtro se aplica a cada panel cuyos datos alcanza. Los demás indican que no se aplica.",
    "Um filtro vale para cada bloco cujos dados ele alcança. Os outros avisam que ele não se aplica.",
  ],
} as const;

interface Props {
  current: FilterTarget[];
  offered: FilterTarget[];
  onChange: (filters: FilterTarget[]) => void;
  onClose: () => void;
}

const sameAs = (a: FilterTarget) => (b: FilterTarget) => a.table === b.table && a.column === b.column;

export function FiltersDialog({ current, offered, onChange, onClose }: Props) {
  const t = useMessages(messages);
  const [chosen, setChosen] = useState(current);
  const all = [...offered, ...current.filter((filter) => !offered.some(sameAs(filter)))];
  function toggle(filter: FilterTarget, isOn: boolean): void {
    const next = isOn ? [...chosen, filter] : chosen.filter((other) => !sameAs(filter)(other));
    setChosen(next);
    onChange(next);
  }
  return (
    <Dialog title={t("title")} onClose={onClose}>
      <p className="muted">{t("help")}</p>
      {[...Map.groupBy(all, ({ table }) => table)].map(([table, filters]) => (
        <fieldset key={table} className="row choices">
          <legend>{table}</legend>
          {filters.map((filter) => (
            <Checkbox
              key={filter.column}
              label={filter.column}
              isOn={chosen.some(sameAs(filter))}
              onChange={(isOn) => toggle(filter, isOn)}
            />
          ))}
        </fieldset>
      ))}
    </Dialog>
  );
}
