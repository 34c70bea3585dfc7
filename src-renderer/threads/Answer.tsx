import type { ReactNode } from "react";
import type { Figure } from "../../src-main/shared/request.ts";
import { useMessages } from "../ui/messages.ts";

const messages = {
  origin: ["From {column}, row {row, number}", "De {column}, fila {row, number}", "De {column}, linha {row, number}"],
} as const;

/** An answer whose figures are buttons that lead to their place in the result. */
export function Answer({
  text,
  figures,
  onShow,
}: {
  text: string;
  figures: Figure[];
  onShow: (figure: Figure) => void;
}) {
  const t = useMessages(messages);
  const parts: ReactNode[] = [];
  let rest = text.replaceAll("**", "");
  for (const figure of figures) {
    const start = rest.search(new RegExp(String.raw`(?<!\d[.,-]?)${RegExp.escape(figure.text)}(?![.,-]?\d)`));
    if (start === -1) continue;
    const origin = t("origin", { column: figure.column, row: figure.row + 1 });
    parts.push(
      rest.slice(0, start),
      <button key={parts.length} type="button" className="figure-link" title={origin} onClick={() => onShow(figure)}>
        {figure.text}
      </button>,
    );
    rest = rest.slice(start + figure.text.length);
  }
  return (
    <p className="answer">
      {parts}
      {rest}
    </p>
  );
}
