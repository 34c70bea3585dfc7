import { Braces, Calendar, Clock, Hash, type LucideIcon, ToggleLeft, Type } from "lucide-react";
import type { Column, Value } from "../../src-main/shared/cell.ts";
import { type ColumnKind, isNumeric, kindOf } from "../../src-main/shared/column-kind.ts";
import { formatValue, plainText } from "../../src-main/shared/format-value.ts";

const maxShownLength = 1000;

/** Null, empty text, spaces and NaN each have a look that no ordinary value has. */
export function ValueText({ value, column, locale }: { value: Value | undefined; column: Column; locale: string }) {
  if (value === undefined) return <span className="value-loading" />;
  if (value === null) return <i className="value-null">null</i>;
  if (value === "") return <span className="value-blank">“”</span>;
  if (typeof value === "string" && isNumeric(column.type) && /^-?(NaN|Infinity)$/.test(value)) {
    return <span className="value-nan">{value.replace("Infinity", "∞")}</span>;
  }
  const text = formatValue(value, column, locale).slice(0, maxShownLength);
  const core = text.trim();
  const before = text.slice(0, text.length - text.trimStart().length);
  const spaces = (run: string) => run && <span className="value-blank">{"·".repeat(run.length)}</span>;
  return (
    <span title={plainText(value).slice(0, maxShownLength)}>
      {spaces(before)}
      {core.replace(/\r?\n/g, "↵")}
      {spaces(text.slice(before.length + core.length))}
    </span>
  );
}

const icons: Record<ColumnKind, LucideIcon> = {
  integer: Hash,
  decimal: Hash,
  date: Calendar,
  timestamp: Clock,
  boolean: ToggleLeft,
  text: Type,
  other: Braces,
};

export function TypeIcon({ type }: { type: string }) {
  const Icon = icons[kindOf(type)];
  return <Icon aria-hidden />;
}
