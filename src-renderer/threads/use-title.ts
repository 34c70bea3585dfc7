import { untitledThread } from "../../src-main/shared/request.ts";
import { useMessages } from "../ui/messages.ts";

/** Gives a thread's title as the window shows it: a thread with none yet is named in the window's language. */
export function useTitle(): (title: string) => string {
  const t = useMessages({ untitled: untitledThread });
  return (title) => (title === untitledThread[0] ? t("untitled") : title);
}
