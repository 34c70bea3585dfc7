import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { Dialog, DialogTrigger, Popover } from "react-aria-components";
import { fold } from "../../src-main/shared/words.ts";
import { Button } from "./Button.tsx";
import { Checkbox, toggled } from "./Checkbox.tsx";
import { useMessages } from "./messages.ts";

const messages = {
  all: ["All", "Todo", "Tudo"],
  search: ["Search", "Buscar", "Pesquisar"],
  more: [
    "{count, number} more. Search to find them.",
    "{count, number} más. Búscalos.",
    "Mais {count, number}. Pesquise para encontrá-los.",
  ],
} as const;

const maxShown = 100;

interface Props<Item> {
  label: string;
  options: readonly Item[];
  chosen: readonly Item[];
  textOf: (option: Item) => string;
  onChange: (chosen: Item[]) => void;
  /** What it says while nothing is chosen. */
  emptyText?: string;
}

/** A button that opens a list of which any number may be chosen. */
export function CheckList<Item>({ label, options, chosen, textOf, onChange, emptyText }: Props<Item>) {
  const t = useMessages(messages);
  const [search, setSearch] = useState("");
  const found = [...new Set([...options, ...chosen])].filter((option) => fold(textOf(option)).includes(fold(search)));
  const summary = chosen.map(textOf).join(", ") || (emptyText ?? t("all"));
  return (
    <div className="field check-list">
      <span>{label}</span>
      <DialogTrigger onOpenChange={() => setSearch("")}>
        <Button aria-label={`${label}: ${summary}`}>
          <span className="grow">{summary}</span> <ChevronDown aria-hidden />
        </Button>
        <Popover className="popover" placement="bottom start">
          <Dialog className="menu" aria-label={label}>
            {options.length > 10 && (
              <input
                type="search"
                aria-label={t("search")}
                placeholder={t("search")}
                onChange={({ target }) => setSearch(target.value)}
              />
            )}
            {found.slice(0, maxShown).map((option, index) => (
              <Checkbox
                key={index}
                label={textOf(option)}
                isOn={chosen.includes(option)}
                onChange={(isOn) => onChange(toggled(chosen, option, isOn))}
              />
            ))}
            {found.length > maxShown && <p className="muted">{t("more", { count: found.length - maxShown })}</p>}
          </Dialog>
        </Popover>
      </DialogTrigger>
    </div>
  );
}
