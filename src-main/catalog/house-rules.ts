import { stemsOf } from "../shared/words.ts";
import type { SourceView } from "../sources/source-view.ts";

const phrase = (text: string) => ` ${stemsOf(text).join(" ")} `;

/**
 * The house rules that the holder of `view` may read. A rule is free text, so only its names tell what it is about.
 * It must name nothing that is kept from the holder and, where whole sources are, something that is not.
 */
export function houseRulesFor(rules: string[] | undefined, view: SourceView, whole: SourceView): string[] | undefined {
  if (!rules || view === whole) return rules;
  const sourceIds = new Set(view.sources.map(({ id }) => id));
  const namesIn = ({ tables }: SourceView) =>
    new Set(
      tables.flatMap(({ source, name, columns }) => [
        source.name,
        name,
        ...(sourceIds.has(source.id) ? columns.map((column) => column.name) : []),
      ]),
    );
  const own = namesIn(view);
  const [shown, kept] = [[...own].map(phrase), [...namesIn(whole).difference(own)].map(phrase)];
  const hasAllSources = view.sources.length === whole.sources.length;
  const readable = rules.filter((rule) => {
    const words = phrase(rule);
    const isNamed = (name: string) => words.includes(name);
    return !kept.some(isNamed) && (hasAllSources || shown.some(isNamed));
  });
  return readable.length > 0 ? readable : undefined;
}
