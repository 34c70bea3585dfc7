/** The ways to read something that a file can leave open. Each is next to its opposite. */
export const readings = [
  "day-first",
  "month-first",
  "decimal-point",
  "decimal-comma",
  "blanks-kept",
  "blanks-filled",
  "totals-kept",
  "totals-left-out",
] as const;
export type Reading = (typeof readings)[number];

export interface ColumnReading {
  table: string;
  column: string;
  reading: Reading;
  /** Only an `assumed` reading is stated on answers. An `evident` one follows from the data. */
  basis: "assumed" | "evident" | "confirmed";
}

export function opposite(reading: Reading): Reading {
  return readings[readings.indexOf(reading) ^ 1] ?? reading;
}

/** Whether two readings answer the same question, such as the order of day and month. */
export function isSameKind(a: Reading, b: Reading): boolean {
  return a === b || a === opposite(b);
}

/** They quote no value from the data, because answers carry them to models that may not see it. */
export const readingMessages = {
  "day-first": [
    "Dates are read day first: 03/04 is 3 April.",
    "Las fechas se leen con el día primero: 03/04 es 3 de abril.",
    "As datas são lidas com o dia primeiro: 03/04 é 3 de abril.",
  ],
  "month-first": [
    "Dates are read month first: 03/04 is March 4.",
    "Las fechas se leen con el mes primero: 03/04 es 4 de marzo.",
    "As datas são lidas com o mês primeiro: 03/04 é 4 de março.",
  ],
  "decimal-point": [
    "A point marks decimals and a comma thousands: 1.234 is a little over one, and 1,234 is over a thousand.",
    "El punto marca decimales y la coma miles: 1.234 es poco más de uno, y 1,234 es más de mil.",
    "O ponto marca decimais e a vírgula milhares: 1.234 é pouco mais de um, e 1,234 é mais de mil.",
  ],
  "decimal-comma": [
    "A comma marks decimals and a point thousands: 1.234 is over a thousand, and 1,234 is a little over one.",
    "La coma marca decimales y el punto miles: 1.234 es más de mil, y 1,234 es poco más de uno.",
    "A vírgula marca decimais e o ponto milhares: 1.234 é mais de mil, e 1,234 é pouco mais de um.",
  ],
  "blanks-kept": [
    "Blank cells stay blank, though they may stand for the label above them.",
    "Las celdas vacías siguen vacías, aunque quizá repitan la etiqueta de arriba.",
    "As células vazias ficam vazias, embora possam repetir o rótulo acima.",
  ],
  "blanks-filled": [
    "Blank cells take the label above them.",
    "Las celdas vacías toman la etiqueta de arriba.",
    "As células vazias recebem o rótulo acima.",
  ],
  "totals-kept": [
    "Rows labelled like totals are read as data. If they are totals, sums count them twice.",
    "Las filas con etiqueta de total se leen como datos. Si son totales, las sumas los cuentan dos veces.",
    "As linhas com rótulo de total são lidas como dados. Se forem totais, as somas os contam duas vezes.",
  ],
  "totals-left-out": [
    "Rows labelled like totals are left out.",
    "Las filas con etiqueta de total se omiten.",
    "As linhas com rótulo de total são omitidas.",
  ],
} as const satisfies Record<Reading, readonly string[]>;
