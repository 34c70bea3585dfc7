import { useLocale } from "react-aria-components";
import { type Messages, type Translate, translator } from "../../src-main/shared/messages.ts";

export function useMessages<Table extends Messages>(messages: Table): Translate<Table> {
  return translator(messages, useLocale().locale);
}
