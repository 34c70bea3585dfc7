/** What a YAML tool says where its author wrote no template. */
export const messages = {
  result: ["Result{label}: {result}", "Resultado{label}: {result}", "Resultado{label}: {result}"],
  top: ["Top result{label}: {result}", "Mejor resultado{label}: {result}", "Melhor resultado{label}: {result}"],
  rows: [
    "{count} {count, plural, one {result} other {results}}{label}:",
    "{count} {count, plural, one {resultado} other {resultados}}{label}:",
    "{count} {count, plural, one {resultado} other {resultados}}{label}:",
  ],
  values: [
    "Found {count} unique {count, plural, one {value} other {values}}{label}:",
    "{count} {count, plural, one {valor distinto} other {valores distintos}}{label}:",
    "{count} {count, plural, one {valor distinto} other {valores distintos}}{label}:",
  ],
  more: ["... and {count} more.", "... y {count} más.", "... e mais {count}."],
  blank: ["no data", "sin datos", "sem dados"],
  none: [
    "No results were found{label}.",
    "No se encontraron resultados{label}.",
    "Nenhum resultado foi encontrado{label}.",
  ],
  unknown: [
    "“{value}” was not found in {column}. Valid values: {valid}",
    "“{value}” no se encontró en {column}. Valores válidos: {valid}",
    "“{value}” não foi encontrado em {column}. Valores válidos: {valid}",
  ],
  inverted: [
    "{param}_from ({from}) cannot be greater than {param}_to ({to}).",
    "{param}_from ({from}) no puede ser mayor que {param}_to ({to}).",
    "{param}_from ({from}) não pode ser maior que {param}_to ({to}).",
  ],
  both: ["from {from} to {to}", "de {from} a {to}", "de {from} a {to}"],
  same: ["in {from}", "en {from}", "em {from}"],
  from_only: ["from {from}", "desde {from}", "desde {from}"],
  to_only: ["until {to}", "hasta {to}", "até {to}"],
} as const;
