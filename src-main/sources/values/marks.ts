/** Opens a number that the file stores as a number, whose point is therefore surely a decimal point. */
export const storedMark = "\u001F";

/** Stands for a formula whose result the workbook does not hold. */
export const uncalculatedMark = "#UNCALCULATED";

const missingMarks = new Set(
  [
    ["", "-", "--", "---", "–", "—", ".", "..", "...", "…", "?", ":", "\\n", "0000-00-00", "0000-00-00 00:00:00"],
    ["na", "n/a", "n.a.", "n.a", "nan", "nat", "<na>", "null", "(null)", "none", "nil", "(blank)", "missing"],
    ["nd", "n/d", "n.d.", "s/d", "s.d.", "s/i", "nulo", "(en blanco)", "(vazio)"],
  ].flat(),
);

export function isErrorMark(text: string): boolean {
  return /^#[¡¿]?(N\/[AD]|[\p{Lu}/0]{3,}[!?])$/u.test(text);
}

/** In a column of numbers or dates these mean "no value". In a column of text they are kept: NA is also Namibia. */
export function isMissingMark(text: string): boolean {
  // Accounting formats print a currency sign and a dash.
  const bare = text.replace(/^\p{Lu}{0,2}\p{Sc}\s*(?=-)|(?<=-)\s*\p{Sc}$/u, "");
  return missingMarks.has(bare.trim().toLowerCase()) || isErrorMark(text) || text === uncalculatedMark;
}

export function withoutStoredMark(text: string): string {
  return text.replace(storedMark, "");
}

export function withoutStoredMarkSql(text: string): string {
  return `if(prefix(${text}, '${storedMark}'), ${text}[2:], ${text})`;
}

/** A number that a file stores as such, as staged text. */
export function storedNumber(digits: string): string {
  return digits.includes(".") ? storedMark + digits : digits;
}
