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
    const end = start + figure.text.length;
    // A line may break on either side of a button, so the punctuation that touches it is held to it.
    const before = /[(“«]?$/.exec(rest.slice(0, start))?.[0] ?? "";
    const after = /^[)”».,;:]*/.exec(rest.slice(end))?.[0] ?? "";
    parts.push(
      rest.slice(0, start - before.length),
      <span key={parts.length}>
        {before}
        <button type="button" className="figure-link" title={origin} onClick={() => onShow(figure)}>
          {figure.text}
        </button>
        {after}
      </span>,
    );
    rest = rest.slice(end + after.length);
  }
  return (
    <p className="answer">
      {parts}
      {rest}
    </p>
  );
}
