import { selectRows } from "../../engine/duckdb.ts";
import { wordsOf } from "../../shared/words.ts";
import { storedMark, withoutStoredMarkSql } from "./marks.ts";
import {
  type DecimalMark,
  isNumber,
  isUnit,
  matchesSql,
  numberPatterns,
  plainNumberSql,
  unitSql,
} from "./number-forms.ts";
import {
  areFewStrays,
  type Conversion,
  type Counted,
  type Finding,
  keptAsText,
  maxLeftovers,
  settled,
  straysAmong,
  type Subject,
} from "./survey.ts";

interface Digits {
  whole: number;
  scale: number;
}

const maxIntegerDigits = 18;
const plainMarks = ["decimal-point", "decimal-comma"] as const;
const plainPatterns = {
  "decimal-point": String.raw`${storedMark}?-?(?:0|[1-9]\d*)(?:\.\d+)?`,
  "decimal-comma": String.raw`-?(?:0|[1-9]\d*)(?:,\d+)?`,
};
const plainExpressions = {
  "decimal-point": new RegExp(`^(?:${plainPatterns["decimal-point"]})$`),
  "decimal-comma": new RegExp(`^(?:${plainPatterns["decimal-comma"]})$`),
};
const codeWord =
  /^(id|ip|code|codigo|zip|postcode|sku|version|cpf|dni|tel|phone|mobile|fax|telefon[oe]|movil|celular)$/;

/** Whether the column holds numbers, judged on every value. */
export async function surveyNumbers(column: Subject): Promise<Finding | undefined> {
  const mark = plainMarks.find((one) => column.sample.every((value) => plainExpressions[one].test(value)));
  const plain = mark && (await surveyPlain(column, mark));
  return plain ?? (column.isForced || (await hasDigits(column)) ? surveyFormatted(column) : undefined);
}

async function hasDigits({ run, values, sample }: Subject): Promise<boolean> {
  if (sample.some((value) => /\d/.test(value))) return true;
  return (
    (await selectRows(run.connection, `SELECT v FROM ${values} WHERE regexp_matches(v, '[0-9]') LIMIT 1`)).length > 0
  );
}

/** The usual case, in one cheap pass: no value has more than a sign, digits and a decimal mark. */
async function surveyPlain(column: Subject, mark: DecimalMark): Promise<Finding | undefined> {
  const { run, values, sample } = column;
  const isPoint = mark === "decimal-point";
  const plain = (text: string) => (isPoint ? withoutStoredMarkSql(text) : `replace(${text}, ',', '.')`);
  const [[isPlain, whole, scale] = [false, 0, 0]] = await selectRows<[boolean, number, number]>(
    run.connection,
    `SELECT bool_and(${matchesSql("v", plainPatterns[mark])}), ${digitsSql} FROM (SELECT v, ${plain("v")} AS n FROM ${values})`,
  );
  const proof = sample.filter((value) => !isNumber(value, isPoint ? "decimal-comma" : "decimal-point"));
  const mayMarkThousands = scale === 3 && proof.length === 0;
  if (!isPlain || mayMarkThousands) return undefined;
  if (looksLikeCodes(column, { whole, scale })) return keptAsText("kept-as-codes", sample.slice(0, 1));
  const type = await typeFor(column, plain("v"), { whole, scale });
  const entries = isPoint ? [] : [{ code: "numbers" as const, examples: proof.slice(0, 1) }];
  const finding = settled({ sql: (text) => `${plain(text)}::${type}`, entries });
  return proof.length > 0 ? { ...finding, readings: [mark], proof } : finding;
}

const digitsSql = `max(if(contains(n, '.'), instr(n, '.') - 1, strlen(n)) - starts_with(n, '-')::INT),
  max(if(contains(n, '.'), strlen(n) - instr(n, '.'), 0))`;

async function surveyFormatted(column: Subject): Promise<Finding | undefined> {
  const { run, values, isForced } = column;
  const [point, comma] = [numberPatterns["decimal-point"], numberPatterns["decimal-comma"]].map((pattern) =>
    matchesSql("v", pattern),
  );
  const [row] = await selectRows<
    [number, number, number, number, number, number, string | null, string | null, string | null]
  >(
    run.connection,
    String.raw`SELECT count(*), count(*) FILTER (has_digit), count(*) FILTER (point), count(*) FILTER (comma),
       count(*) FILTER (point AND comma AND ${matchesSql("v", `[^${storedMark}eE]*[.,]\\d{3}\\D*`)}),
       count(*) FILTER (${matchesSql("v", String.raw`-?\d+`)}),
       any_value(v) FILTER (point AND NOT comma), any_value(v) FILTER (comma AND NOT point),
       any_value(v) FILTER (${matchesSql("v", String.raw`0\d[\d .]*|\+\d[\d ]{7,}`)})
     FROM (SELECT v, regexp_matches(v, '\d') AS has_digit, ${point} AS point, ${comma} AS comma FROM ${values})`,
  );
  if (!row) return undefined;
  const [total, withDigits, pointFits, commaFits, eitherWay, integers, onlyPoint, onlyComma, code] = row;
  const fitCount = Math.max(pointFits, commaFits);
  if (!isForced && (withDigits === 0 || fitCount * 2 < withDigits)) return undefined;
  if (!isForced && code !== null) return keptAsText("kept-as-codes", [code]);
  if (!isForced && onlyPoint !== null && onlyComma !== null) return keptAsText("kept-as-text", [onlyPoint, onlyComma]);

  const mark: DecimalMark = commaFits > pointFits ? "decimal-comma" : "decimal-point";
  const fits = matchesSql("v", numberPatterns[mark]);
  const leftovers =
    fitCount === total
      ? []
      : await selectRows<Counted>(
          run.connection,
          `SELECT v, count(*) FROM ${values} WHERE NOT ${fits} GROUP BY v ORDER BY 2 DESC, v LIMIT ${maxLeftovers}`,
        );
  const strays = straysAmong(leftovers).map(([value]) => value);
  // Among whole numbers, "12A" shows that they are all codes.
  const areCodes =
    strays.length > 0 && (hasCodeName(column) || (integers === fitCount && strays.some((value) => /\d/.test(value))));
  if (!isForced && (areCodes || !areFewStrays(leftovers, fitCount))) return keptAsText("kept-as-text", strays);

  const proof = mark === "decimal-comma" ? onlyComma : onlyPoint;
  return {
    readings: proof !== null ? [mark] : eitherWay > 0 ? ["decimal-point", "decimal-comma"] : [],
    proof: proof === null ? [] : [proof],
    hasCommaGroups: integers > 0 && !column.sample.some((value) => value.includes(".")),
    async convert(reading) {
      const chosen = reading === "decimal-comma" ? reading : reading === "decimal-point" ? reading : mark;
      return conversionFor(column, chosen, { leftovers, leftoverCount: total - fitCount });
    },
  };
}

async function conversionFor(
  column: Subject,
  mark: DecimalMark,
  misfits: Pick<Conversion, "leftovers" | "leftoverCount">,
): Promise<Conversion> {
  const { run, values, sample, isForced } = column;
  const plain = plainNumberSql("v", mark);
  const groups = await selectRows<[string | null, number, number, boolean, boolean, string]>(
    run.connection,
    `SELECT unit, ${digitsSql}, bool_or(regexp_matches(n, '[a-zA-Z]')), bool_or(regexp_matches(n, '[1-9]')), min(v)
     FROM (SELECT v, ${plain} AS n, ${unitSql("v")} AS unit FROM ${values}) WHERE n IS NOT NULL GROUP BY unit ORDER BY unit LIMIT 50`,
  );
  const units = groups.flatMap(([unit]) => unit ?? []);
  const digits = {
    whole: Math.max(0, ...groups.map((group) => group[1])),
    scale: Math.max(0, ...groups.map((group) => group[2])),
  };
  const isFloat = groups.some((group) => group[3]);
  const examples = groups.map((group) => group[5]);
  // Beside 50%, a bare 0.5 could be either a half or a two-hundredth.
  const mixesPercents = units.includes("%") && groups.some(([unit, , , , isNotZero]) => unit === null && isNotZero);
  if (!isForced && (units.length > 1 || mixesPercents)) return keptAsText("kept-as-text", examples).convert(undefined);
  if (!isForced && !isFloat && (!units.every(isUnit) || looksLikeCodes(column, digits)))
    return keptAsText("kept-as-codes", examples).convert(undefined);
  const type = isFloat ? "DOUBLE" : await typeFor(column, plain, digits);
  const formatted = sample.find(
    (value) => isNumber(value) && (!plainExpressions[mark].test(value) || mark === "decimal-comma") && /\D/.test(value),
  );
  return {
    ...misfits,
    sql: (text) => `(${plainNumberSql(text, mark)})::${type}`,
    unit: units.length === 1 ? units[0] : undefined,
    entries: formatted ? [{ code: "numbers", examples: [formatted] }] : [],
  };
}

function hasCodeName({ name }: Subject): boolean {
  return codeWord.test(wordsOf(name).at(-1) ?? "");
}

/** Digits that a number would spoil: an id too long to add up, or a code such as 1.10 or 600 123 456. */
function looksLikeCodes(column: Subject, { whole, scale }: Digits): boolean {
  if (column.isForced) return false;
  const isPunctuated = column.sample.some((value) => !value.startsWith(storedMark) && /\d \d|\.\d*[1-9]/.test(value));
  return (scale === 0 && whole > maxIntegerDigits) || (isPunctuated && hasCodeName(column));
}

async function typeFor({ run, values }: Subject, plain: string, { whole, scale }: Digits): Promise<string> {
  if (whole + scale > 38) return "DOUBLE";
  if (scale === 0) return whole <= maxIntegerDigits ? "BIGINT" : "HUGEINT";
  const decimal = `DECIMAL(${whole + scale <= 18 ? 18 : 38}, ${scale})`;
  if (scale <= 12) return decimal;
  // So many places leave a DECIMAL no room to multiply. If a program printed them from floats, floats hold them exactly.
  const [[areFloats] = []] = await selectRows<[boolean]>(
    run.connection,
    `SELECT bool_and(try_cast(n::DOUBLE::VARCHAR AS ${decimal}) IS NOT DISTINCT FROM n::${decimal}) FROM (SELECT ${plain} AS n FROM ${values})`,
  );
  return areFloats ? "DOUBLE" : decimal;
}
