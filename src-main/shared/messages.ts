import { IntlMessageFormat } from "intl-messageformat";

export const languages = ["en", "es", "pt"] as const;

/** ICU messages, each in English, Spanish and Portuguese. They sit beside the code that shows them. */
export type Messages = Record<string, readonly [en: string, es: string, pt: string]>;

export type Translate<Table extends Messages> = (
  key: keyof Table,
  values?: Record<string, string | number | Date>,
) => string;

const formats = new Map<string, IntlMessageFormat>();

/** `locale` picks both the language and the number and date formats, as in "pt-BR". */
export function translator<Table extends Messages>(messages: Table, locale: string): Translate<Table> {
  const index = Math.max(
    0,
    languages.findIndex((language) => locale.startsWith(language)),
  );
  return (key, values) => {
    const message = messages[key]?.[index] ?? "";
    if (!values) return message;
    const format =
      formats.get(locale + message) ?? new IntlMessageFormat(message, locale, undefined, { ignoreTag: true });
    formats.set(locale + message, format);
    return String(format.format(values));
  };
}
