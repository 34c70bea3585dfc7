/** `table` is its name in SQL, or `source.table`. */
export function tableLink(table: string): string {
  return `#/catalog/${new URLSearchParams({ table })}`;
}

export function tableIn(routePart: string): string | undefined {
  return new URLSearchParams(routePart).get("table") ?? undefined;
}
