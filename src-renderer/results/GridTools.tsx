import { useMutation } from "@tanstack/react-query";
import { Check, Copy, Download, LoaderCircle } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { RowView } from "../../src-main/shared/smartbooks/settings.ts";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";
import type { RowSource } from "./row-source.ts";

const messages = {
  search: ["Search rows", "Buscar filas", "Pesquisar linhas"],
  found: [
    "{count, number} of {total, number} rows",
    "{count, number} de {total, number} filas",
    "{count, number} de {total, number} linhas",
  ],
  copy: ["Copy", "Copiar", "Copiar"],
} as const;

const typingPauseMs = 250;
const minRowsToSearch = 8;

interface Props {
  source: RowSource;
  view: RowView;
  rowCount: number;
  isLoading: boolean;
  isCopied: boolean;
  onSearch: (search: string | undefined) => void;
  onCopy: () => void;
}

export function GridTools({ source, view, rowCount, isLoading, isCopied, onSearch, onCopy }: Props) {
  const t = useMessages(messages);
  const [text, setText] = useState("");
  const save = useMutation({ mutationFn: async (format: "csv" | "xlsx") => source.save?.(view, format) });
  const search = useEffectEvent(() => (view.search ?? "") !== text && onSearch(text || undefined));
  useEffect(() => {
    const timer = setTimeout(search, typingPauseMs);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <>
      <div className="row grid-tools">
        {(source.rowCount >= minRowsToSearch || text) && (
          <input
            type="search"
            maxLength={500}
            aria-label={t("search")}
            placeholder={t("search")}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        )}
        <output className="muted grow">{view.search && t("found", { count: rowCount, total: source.rowCount })}</output>
        {(isLoading || save.isPending) && <LoaderCircle className="spin muted" aria-hidden />}
        <Button variant="quiet" icon={isCopied ? Check : Copy} onPress={onCopy}>
          {t("copy")}
        </Button>
        {source.save &&
          (["csv", "xlsx"] as const).map((format) => (
            <Button
              key={format}
              variant="quiet"
              icon={Download}
              isDisabled={save.isPending}
              onPress={() => save.mutate(format)}
            >
              {format === "csv" ? "CSV" : "Excel"}
            </Button>
          ))}
      </div>
      <ErrorNotice error={save.error} />
    </>
  );
}
