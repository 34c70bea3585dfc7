import { formatValue } from "../format-value.ts";
import type { LiveText } from "../smartbook.ts";

// Private-use characters, to which Markdown gives no meaning.
export const figureMark = (index: number) => `\uE000${index}\uE001`;

/** Puts each figure in the place of its mark. `escape` keeps it text in wherever the result is going. */
export function withFigures(text: string, { figures }: LiveText, locale: string, escape = (figure: string) => figure) {
  return text.replace(/\uE000(\d+)\uE001/g, (_, index: string) => {
    const figure = figures[Number(index)];
    return figure && figure.value !== null ? escape(formatValue(figure.value, figure.column, locale)) : "–";
  });
}

/** Text that is shown as it is, not as Markdown. */
export function plainLiveText(text: string): LiveText {
  return { markdown: figureMark(0), figures: [{ value: text, column: { name: "text", type: "VARCHAR" } }] };
}
