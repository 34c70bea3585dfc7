import { languages } from "../../../shared/messages.ts";
import { wordsOf } from "../../../shared/words.ts";

const shortNames: Record<string, string[]> = { US: ["usa", "us", "eeuu", "ee uu", "eua"], GB: ["uk"] };

let namesByName: Map<string, string[]> | undefined;

/** The other names of a country, as folded words, from the runtime's own locale data. */
export function countryNames(name: string): string[] {
  namesByName ??= new Map(allNames().flatMap((names) => names.map((each) => [each, names] as const)));
  return namesByName.get(name) ?? [];
}

function allNames(): string[][] {
  const displays = languages.map((language) => new Intl.DisplayNames(language, { type: "region", fallback: "none" }));
  const letters = Array.from({ length: 26 }, (_, index) => String.fromCharCode(65 + index));
  return letters
    .flatMap((first) => letters.map((second) => first + second))
    .filter((code) => displays[0]?.of(code) && new Intl.Locale("und", { region: code }).region === code)
    .map((code) => [
      ...displays.map((display) => wordsOf(display.of(code) ?? "").join(" ")),
      ...(shortNames[code] ?? []),
    ]);
}
