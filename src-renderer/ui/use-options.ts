import type { Messages } from "../../src-main/shared/messages.ts";
import { useMessages } from "./messages.ts";

/** A table of messages as the options of a select. */
export function useOptions<Table extends Messages>(messages: Table): Record<keyof Table & string, string> {
  const t = useMessages(messages);
  return Object.fromEntries(Object.keys(messages).map((key) => [key, t(key)])) as Record<keyof Table & string, string>;
}
