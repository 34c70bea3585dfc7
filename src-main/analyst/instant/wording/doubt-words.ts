import { translator } from "../../../shared/messages.ts";
import type { Misreading } from "../read-question.ts";
import { has } from "../reading/rules.ts";

const messages = {
  understood: ["I understood {words}.", "Entendí {words}.", "Entendi {words}."],
  unknown: [
    "I could not match {words} to anything in the data. What should I use instead?",
    "No encontré {words} en los datos. ¿Qué uso en su lugar?",
    "Não encontrei {words} nos dados. O que devo usar no lugar?",
  ],
  unplaced: [
    "I could not tell what {words} does in the question. Can you reword it?",
    "No supe qué papel tiene {words} en la pregunta. ¿Puedes decirlo de otra forma?",
    "Não soube qual é o papel de {words} na pergunta. Pode dizer de outra forma?",
  ],
  ambiguous: [
    "{words} could mean {options}. Which do you mean?",
    "{words} puede ser {options}. ¿A cuál te refieres?",
    "{words} pode ser {options}. Qual você quer dizer?",
  ],
  choice: [
    "I could use {options}. Which do you mean?",
    "Podría usar {options}. ¿Cuál prefieres?",
    "Posso usar {options}. Qual você prefere?",
  ],
  aggregate: [
    "Do you want the total or the average of {words}?",
    "¿Quieres el total o el promedio de {words}?",
    "Você quer o total ou a média de {words}?",
  ],
  noDate: [
    "I found no date that places those rows in such a period. Which column should I use?",
    "No encontré una fecha que sitúe esas filas en ese período. ¿Qué columna uso?",
    "Não encontrei uma data que situe essas linhas nesse período. Qual coluna devo usar?",
  ],
  unjoined: [
    "I know no single, safe way to connect those tables. You can add the join to the glossary, or ask about one of them.",
    "No conozco una forma única y segura de unir esas tablas. Puedes añadir la unión al glosario o preguntar por una de ellas.",
    "Não conheço uma forma única e segura de ligar essas tabelas. Você pode adicionar a junção ao glossário ou perguntar sobre uma delas.",
  ],
  currencies: [
    "The amounts are in several currencies ({options}), which do not add up. Which one do you want, or should I split by currency?",
    "Los importes están en varias monedas ({options}), que no se pueden sumar. ¿Cuál quieres, o los separo por moneda?",
    "Os valores estão em várias moedas ({options}), que não podem ser somadas. Qual você quer, ou separo por moeda?",
  ],
  unsure: [
    "I could not be sure what to compute. Can you reword it?",
    "No estoy seguro de qué calcular. ¿Puedes decirlo de otra forma?",
    "Não tenho certeza do que calcular. Pode dizer de outra forma?",
  ],
  long: [
    "That is too long for me to read without a model. Can you ask it in one short sentence?",
    "Es demasiado largo para leerlo sin un modelo. ¿Puedes preguntarlo en una frase corta?",
    "É longo demais para eu ler sem um modelo. Pode perguntar em uma frase curta?",
  ],
} as const;

/** What was understood, what was not, and what is needed from the asker. */
export function describeDoubt({ doubt, tokens, language }: Misreading): string {
  const say = translator(messages, language);
  const list = (texts: string[], type: "conjunction" | "disjunction") =>
    new Intl.ListFormat(language, { type }).format([...new Set(texts)].map((text) => `“${text}”`));
  const understood = tokens
    .filter(
      (token) =>
        has(token, "name", "value", "year", "month", "date") &&
        !doubt.about.some(({ start, end }) => start < token.end && token.start < end),
    )
    .map(({ text }) => text);
  const words = list(
    doubt.about.map(({ text }) => text),
    "conjunction",
  );
  const isBare = ["ambiguous", "unplaced", "aggregate"].includes(doubt.reason) && !words;
  const key = isBare ? (doubt.options.length > 0 ? "choice" : "unsure") : doubt.reason;
  const asking = say(key, { words, options: list(doubt.options, "disjunction") });
  return understood.length > 0 ? `${say("understood", { words: list(understood, "conjunction") })} ${asking}` : asking;
}
