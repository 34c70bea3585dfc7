import { useLocale } from "react-aria-components";
import type { Column, Value } from "../../src-main/shared/cell.ts";
import { isNumeric } from "../../src-main/shared/column-kind.ts";
import { ValueText } from "./ValueText.tsx";

interface Props {
  name: string;
  columns: Column[];
  rows: Value[][];
  className?: string;
}

/** A table with every row drawn, for paper and for short previews. */
export function PlainTable({ name: label, columns, rows, className }: Props) {
  const { locale } = useLocale();
  const classOf = (type: string) => (isNumeric(type) ? "number" : undefined);
  return (
    <table aria-label={label} className={className}>
      <thead>
        <tr>
          {columns.map(({ name, type }) => (
            <th key={name} className={classOf(type)}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            {columns.map((column, place) => (
              <td key={place} className={classOf(column.type)}>
                <ValueText value={row[place]} column={column} locale={locale} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
