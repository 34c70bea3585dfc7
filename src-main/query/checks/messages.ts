import type { Warning } from "../../shared/cell.ts";
import { type Messages, translator } from "../../shared/messages.ts";

/** A key is a finding's code. After a slash it names one of the code's wordings. */
const messages = {
  "join-multiplies-rows": [
    "The join repeats rows of {table}, so {figure} counts some of them more than once. Summarise each table on its own first, then join the summaries.",
    "La unión repite filas de {table}, por lo que {figure} cuenta algunas más de una vez. Resuma primero cada tabla por separado y luego una los resúmenes.",
    "A junção repete linhas de {table}, por isso {figure} conta algumas mais de uma vez. Resuma primeiro cada tabela em separado e depois junte os resumos.",
  ],
  "join-multiplies-rows/keys": [
    "A row of {table} can have several matches in this join, and {figure} would then count it more than once. Summarise each table on its own first, then join the summaries.",
    "Una fila de {table} puede tener varias coincidencias en esta unión, y entonces {figure} la contaría más de una vez. Resuma primero cada tabla por separado y luego una los resúmenes.",
    "Uma linha de {table} pode ter várias correspondências nesta junção, e então {figure} iria contá-la mais de uma vez. Resuma primeiro cada tabela em separado e depois junte os resumos.",
  ],
  "join-multiplies-rows/count": [
    "The joins pair several rows of one table with several of another, so count(*) counts the pairs. Count the distinct ids of one table, or count each table before joining.",
    "Las uniones emparejan varias filas de una tabla con varias de otra, por lo que count(*) cuenta las parejas. Cuente los identificadores distintos de una tabla, o cuente cada tabla antes de unir.",
    "As junções combinam várias linhas de uma tabela com várias de outra, por isso count(*) conta os pares. Conte os identificadores distintos de uma tabela, ou conte cada tabela antes de juntar.",
  ],
  "join-repeats-rows": [
    "The join lists the same row of {table} more than once, once for each match. Use DISTINCT or EXISTS to list each only once.",
    "La unión muestra la misma fila de {table} más de una vez, una por cada coincidencia. Use DISTINCT o EXISTS para mostrar cada una solo una vez.",
    "A junção mostra a mesma linha de {table} mais de uma vez, uma por correspondência. Use DISTINCT ou EXISTS para mostrar cada uma só uma vez.",
  ],
  "join-drops-rows": [
    "{lost, number} of {total, number} rows of {table} {lost, plural, one {has} other {have}} no match in {other} by {column}, so the join leaves {lost, plural, one {it} other {them}} out. A LEFT JOIN keeps such rows.",
    "{lost, number} de {total, number} filas de {table} no {lost, plural, one {tiene} other {tienen}} correspondencia en {other} por {column}, así que la unión {lost, plural, one {la} other {las}} omite. Un LEFT JOIN conserva esas filas.",
    "{lost, number} de {total, number} linhas de {table} não {lost, plural, one {tem} other {têm}} correspondência em {other} por {column}, por isso a junção {lost, plural, one {a} other {as}} deixa de fora. Um LEFT JOIN mantém essas linhas.",
  ],
  "join-unrelated/values": [
    "{left} is matched with {right}, but they have no value in common.{hint}",
    "Se compara {left} con {right}, pero no tienen ningún valor en común.{hint}",
    "{left} é comparado com {right}, mas não têm nenhum valor em comum.{hint}",
  ],
  "join-unrelated/keys": [
    "{left} is matched with {right}, but they identify different things, so any match is by chance.{hint}",
    "Se compara {left} con {right}, pero identifican cosas distintas, así que toda coincidencia es casual.{hint}",
    "{left} é comparado com {right}, mas identificam coisas diferentes, por isso qualquer correspondência é acaso.{hint}",
  ],
  "join-unrelated/loosely": [
    " They do match if capitals and outer spaces are ignored: compare lower(trim(…)) of each.",
    " Sí coinciden si se ignoran mayúsculas y espacios exteriores: compare lower(trim(…)) de cada una.",
    " Correspondem se maiúsculas e espaços exteriores forem ignorados: compare lower(trim(…)) de cada uma.",
  ],
  "join-unrelated/hint": [
    " These tables are linked by {join}.",
    " Estas tablas se enlazan por {join}.",
    " Estas tabelas ligam-se por {join}.",
  ],
  "join-without-condition": [
    "Nothing links {table} to the other tables, so each of its rows is paired with every other row. Add the join's condition.",
    "Nada enlaza {table} con las demás tablas, así que cada una de sus filas se empareja con todas las demás. Añada la condición de la unión.",
    "Nada liga {table} às outras tabelas, por isso cada linha sua é combinada com todas as outras. Acrescente a condição da junção.",
  ],
  "outer-join-undone": [
    "The filter on {column} removes the rows that the LEFT JOIN kept without a match in {table}. To keep them, move the filter into the join's ON.",
    "El filtro sobre {column} quita las filas que el LEFT JOIN conservó sin correspondencia en {table}. Para conservarlas, pase el filtro al ON de la unión.",
    "O filtro em {column} retira as linhas que o LEFT JOIN manteve sem correspondência em {table}. Para mantê-las, passe o filtro para o ON da junção.",
  ],
  "count-includes-unmatched": [
    "count(*) gives 1, not 0, to a group with no match in {table}. Use count({column}).",
    "count(*) da 1, y no 0, a un grupo sin correspondencia en {table}. Use count({column}).",
    "count(*) dá 1, e não 0, a um grupo sem correspondência em {table}. Use count({column}).",
  ],
  "value-not-found": [
    "No row has {value} in {column}.{hint}",
    "Ninguna fila tiene {value} en {column}.{hint}",
    "Nenhuma linha tem {value} em {column}.{hint}",
  ],
  "value-not-found/near": [" Did you mean {values}?", " ¿Quiso decir {values}?", " Quis dizer {values}?"],
  "value-not-found/elsewhere": [" It is a value of {column}.", " Es un valor de {column}.", " É um valor de {column}."],
  "value-not-found/all": [" Its values are {values}.", " Sus valores son {values}.", " Os seus valores são {values}."],
  "value-has-variants": [
    "The filter on {column} matches {value} but misses {values}, which differs only in capitals, accents or spaces. Include every spelling that you mean.",
    "El filtro sobre {column} encuentra {value} pero omite {values}, que solo difiere en mayúsculas, acentos o espacios. Incluya todas las grafías que correspondan.",
    "O filtro em {column} encontra {value} mas ignora {values}, que só difere em maiúsculas, acentos ou espaços. Inclua todas as grafias pretendidas.",
  ],
  "value-matched": [
    "{value} is not in {column} as typed, so it was matched to {values}.",
    "{value} no está así escrito en {column}, por lo que se tomó como {values}.",
    "{value} não está assim escrito em {column}, por isso foi entendido como {values}.",
  ],
  "value-matched/pattern": [
    "Nothing in {column} matches {value} as typed, so capitals and accents were ignored.",
    "Nada en {column} coincide con {value} tal como se escribió, por lo que se ignoraron mayúsculas y acentos.",
    "Nada em {column} corresponde a {value} tal como foi escrito, por isso maiúsculas e acentos foram ignorados.",
  ],
  "not-in-with-nulls": [
    "The list after NOT IN holds an empty value (NULL), so no row can pass it. Leave the NULLs out of the list, or use NOT EXISTS.",
    "La lista de NOT IN contiene un valor vacío (NULL), así que ninguna fila puede pasar. Quite los NULL de la lista o use NOT EXISTS.",
    "A lista de NOT IN contém um valor vazio (NULL), por isso nenhuma linha pode passar. Retire os NULL da lista ou use NOT EXISTS.",
  ],
  "compared-with-null": [
    "A comparison with NULL by = or <> is never true. Write IS NULL or IS NOT NULL.",
    "Una comparación con NULL mediante = o <> nunca se cumple. Escriba IS NULL o IS NOT NULL.",
    "Uma comparação com NULL por = ou <> nunca é verdadeira. Escreva IS NULL ou IS NOT NULL.",
  ],
  "condition-always-true": [
    "{column} is compared with itself, which filters nothing. One side should probably be another table's column.",
    "{column} se compara consigo misma, lo que no filtra nada. Un lado debería ser probablemente una columna de otra tabla.",
    "{column} é comparada consigo mesma, o que não filtra nada. Um dos lados deveria provavelmente ser uma coluna de outra tabela.",
  ],
  "condition-always-true/subquery": [
    "{table} has no column {name}, so the subquery compares {column} with itself. Select a column of {table} there.",
    "{table} no tiene la columna {name}, así que la subconsulta compara {column} consigo misma. Seleccione ahí una columna de {table}.",
    "{table} não tem a coluna {name}, por isso a subconsulta compara {column} consigo mesma. Selecione aí uma coluna de {table}.",
  ],
  "or-escapes-filter": [
    "AND is applied before OR, so the other conditions hold for only one of the choices of {column}. Put the choices in parentheses.",
    "AND se aplica antes que OR, así que las demás condiciones solo rigen para una de las opciones de {column}. Ponga las opciones entre paréntesis.",
    "AND é aplicado antes de OR, por isso as outras condições só valem para uma das opções de {column}. Ponha as opções entre parênteses.",
  ],
  "range-cuts-last-day": [
    "{column} holds times of day, and the filter stops at the very start of {day}, so that day's later rows are left out. End the range with < ''{next}''.",
    "{column} incluye la hora y el filtro termina al inicio del {day}, así que se omiten las filas posteriores de ese día. Termine el rango con < ''{next}''.",
    "{column} inclui a hora e o filtro termina no início de {day}, por isso as linhas seguintes desse dia ficam de fora. Termine o intervalo com < ''{next}''.",
  ],
  "incomplete-period": [
    "{column} ends on {day}, so the last {period, select, week {week} month {month} quarter {quarter} other {year}} is incomplete and cannot be compared with whole ones.",
    "{column} termina el {day}, así que {period, select, week {la última semana está incompleta} month {el último mes está incompleto} quarter {el último trimestre está incompleto} other {el último año está incompleto}} y no se puede comparar con períodos completos.",
    "{column} termina em {day}, por isso {period, select, week {a última semana está incompleta} month {o último mês está incompleto} quarter {o último trimestre está incompleto} other {o último ano está incompleto}} e não se pode comparar com períodos completos.",
  ],
  "numbers-as-text": [
    "{column} holds numbers stored as text, which are ordered letter by letter, so 9 comes after 10. Convert it with TRY_CAST(… AS DOUBLE).",
    "{column} contiene números guardados como texto, que se ordenan letra por letra, de modo que 9 va después de 10. Conviértala con TRY_CAST(… AS DOUBLE).",
    "{column} contém números guardados como texto, que são ordenados letra a letra, de modo que 9 vem depois de 10. Converta-a com TRY_CAST(… AS DOUBLE).",
  ],
  "average-of-averages": [
    "{column} is already an average, so averaging it gives small groups as much weight as large ones. Average the original rows, or weight each group by its count.",
    "{column} ya es un promedio, así que promediarlo da a los grupos pequeños el mismo peso que a los grandes. Promedie las filas originales o pondere cada grupo por su recuento.",
    "{column} já é uma média, por isso a sua média dá aos grupos pequenos o mesmo peso que aos grandes. Calcule a média das linhas originais ou pondere cada grupo pela sua contagem.",
  ],
  "division-by-zero": [
    "Some rows divide by zero in {column}, which gives Infinity or NaN instead of a figure. Write the divisor as NULLIF(divisor, 0) to leave them empty.",
    "Algunas filas dividen por cero en {column}, lo que da Infinity o NaN en vez de una cifra. Escriba el divisor como NULLIF(divisor, 0) para dejarlas vacías.",
    "Algumas linhas dividem por zero em {column}, o que dá Infinity ou NaN em vez de um número. Escreva o divisor como NULLIF(divisor, 0) para deixá-las vazias.",
  ],
  "tie-at-limit": [
    "There is a tie at place {place, number}, and the limit keeps only some of the tied rows, by chance. Rank with rank() to show them all, or add a tie-breaker.",
    "Hay un empate en el puesto {place, number} y el límite conserva al azar solo algunas de las filas empatadas. Use rank() para mostrarlas todas o añada un criterio de desempate.",
    "Há um empate na posição {place, number} e o limite mantém ao acaso só algumas das linhas empatadas. Use rank() para mostrar todas ou acrescente um critério de desempate.",
  ],
  "no-source": [
    "This result has no source: its values were written in the query, not read from your data.",
    "Este resultado no tiene fuente: sus valores se escribieron en la consulta, no se leyeron de sus datos.",
    "Este resultado não tem fonte: os seus valores foram escritos na consulta, não lidos dos seus dados.",
  ],
  "empty-result": [
    "The query found no rows.",
    "La consulta no encontró ninguna fila.",
    "A consulta não encontrou nenhuma linha.",
  ],
  "empty-result/filter": [
    "No row meets the filter {filter}.",
    "Ninguna fila cumple el filtro {filter}.",
    "Nenhuma linha cumpre o filtro {filter}.",
  ],
  "empty-result/together": [
    "Some rows meet the filter {filter}, but none that also meets {others}.",
    "Algunas filas cumplen el filtro {filter}, pero ninguna que cumpla también {others}.",
    "Algumas linhas cumprem o filtro {filter}, mas nenhuma que cumpra também {others}.",
  ],
  "empty-result/join": [
    "No row is left after the join with {table}. Check the join's condition.",
    "No queda ninguna fila tras la unión con {table}. Revise la condición de la unión.",
    "Não resta nenhuma linha após a junção com {table}. Verifique a condição da junção.",
  ],
  "empty-result/table": ["{table} has no rows.", "{table} no tiene filas.", "{table} não tem linhas."],
  "input-probably-wrong": [
    "This builds on {name}, which is probably wrong: {reason}",
    "Esto se basa en {name}, que probablemente es incorrecto: {reason}",
    "Isto baseia-se em {name}, que provavelmente está errado: {reason}",
  ],
  "checks-incomplete": [
    "Some checks of this result did not finish, so it may have faults that are not listed.",
    "Algunas comprobaciones de este resultado no terminaron, así que puede tener fallos que no se indican.",
    "Algumas verificações deste resultado não terminaram, por isso pode ter falhas que não são indicadas.",
  ],
} as const satisfies Messages;

type Key = keyof typeof messages;
type Values = Record<string, string | number>;

export const phrase = (locale: string, key: Key, values?: Values) => translator(messages, locale)(key, values);

export function finding(severity: Warning["severity"], locale: string, key: Key, values?: Values): Warning {
  return { code: key.replace(/\/.*/, ""), severity, message: phrase(locale, key, values) };
}
