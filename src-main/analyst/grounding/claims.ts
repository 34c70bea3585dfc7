import { fold, stemsOf, wordsOf } from "../../shared/words.ts";
import type { Witness } from "./evidence.ts";

const absence =
  /\b(there (are|is|were|was) (no|not)|there (are|is|were|was)n.t|(has|have|had|found|shows?|contains?) no|(do|does|did)(n.t| not) (have|contain|appear|exist)|none|never|nobody|nothing|not a single|no (hay|hubo|existen?|tienen?|aparecen?|se \w+)|ningun\w?|nunca|nadie|nao (ha|houve|existem?|tem|teve|aparecem?|foram)|nenhum\w?|ninguem)\b|^\W*no \w/;
const universal =
  /\b(all \w+( \w+)? (are|were|have|had)|every \w+ (is|was|has|had)|always|tod[oa]s (l?[oa]s) \w+ (son|fueron|tienen|sao|foram|tem)|siempre|sempre)\b/;

const speculation =
  /\b(because|due to|owing to|thanks to|caused|driven by|reflect\w*|likely|probabl\w+|possibl\w+|perhaps|presumably|might|could|may (be|have|indicate|mean)|suggest\w*|typical\w*|usual\w*|generally|tends? to|season\w*|common(ly)?|porque|debido|gracias a|quizas?|tal vez|podrian?|puede deberse|posiblemente|sugiere|suelen?|refleja\w*|estacional\w*|devido|gracas a|por causa|provavel\w*|talvez|possivel\w*|pode ser|sugere|costumam?|reflete|sazonal\w*|normalmente)\b/;
const aboutTheResult =
  /\b(table|chart|results?|query|rows?|below|here|tabla|tabela|grafico|resultados?|consulta|filas?|linhas?|aqui|done)\b|:\s*$/;

/** Whether the sentence says what is absent, or true of all, when no result could show that. */
export function claimsUnseenAbsence(sentence: string, witnesses: Witness[]): boolean {
  const folded = fold(sentence);
  if (!absence.test(folded) && !universal.test(folded)) return false;
  const sourced = witnesses.filter(({ cell }) => cell.sources.length > 0);
  const showsNothing = ({ rows }: Witness) =>
    rows.length === 0 || (rows.length === 1 && rows[0]?.some((value) => Number(value) === 0));
  // An earlier empty result counts only if its query is about what the sentence denies.
  const spoken = new Set(stemsOf(sentence).filter(({ length }) => length > 3));
  const isRelevant = ({ cell }: Witness, index: number) =>
    index === 0 || stemsOf(`${cell.name} ${cell.code}`).some((word) => spoken.has(word));
  return !sourced.filter(isRelevant).some(showsNothing) && (sourced[0]?.isPartial ?? true);
}

/** Whether the sentence explains or generalises, rather than reports what the results hold. */
export function isInterpretation(sentence: string, hasFigures: boolean, witnesses: Witness[]): boolean {
  const folded = fold(sentence);
  if (speculation.test(folded)) return true;
  if (
    hasFigures ||
    absence.test(folded) ||
    aboutTheResult.test(folded) ||
    /\?\s*$|^\s*[#|]/.test(folded) ||
    !/\p{L}/u.test(folded)
  )
    return false;
  const words = ` ${wordsOf(sentence).join(" ")} `;
  return !witnesses.some(({ rows }) =>
    rows.flat().some((value) => typeof value === "string" && words.includes(` ${wordsOf(value).join(" ")} `)),
  );
}
