export type ColumnKind = "integer" | "decimal" | "date" | "timestamp" | "boolean" | "text" | "other";

const kinds: [RegExp, ColumnKind][] = [
  [/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|BIGNUM)$/, "integer"],
  [/^(FLOAT|DOUBLE|DECIMAL\(\d+,\s?\d+\))$/, "decimal"],
  [/^DATE$/, "date"],
  [/^TIMESTAMP[A-Z_ ]*$/, "timestamp"],
  [/^BOOLEAN$/, "boolean"],
  [/^(VARCHAR|UUID|ENUM\(.*\))$/s, "text"],
];

export function kindOf(type: string): ColumnKind {
  return kinds.find(([pattern]) => pattern.test(type))?.[1] ?? "other";
}

export function isNumeric(type: string): boolean {
  return ["integer", "decimal"].includes(kindOf(type));
}

export function isTemporal(type: string): boolean {
  return ["date", "timestamp"].includes(kindOf(type));
}
