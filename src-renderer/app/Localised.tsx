import { type ReactNode, useEffect } from "react";
import { I18nProvider } from "react-aria-components";
import { languages } from "../../src-main/shared/messages.ts";
import { useOperation } from "../api/hooks.ts";

/** Sets the window's language. The system's region still decides the formats, where it is one of that language. */
export function Localised({ children }: { children: ReactNode }) {
  const status = useOperation("get_status", {}, ["settings"]);
  const chosen = status.data?.settings.language ?? "system";
  const wanted: readonly string[] = chosen === "system" ? languages : [chosen];
  const locale = navigator.languages.find((tag) => wanted.includes(tag.slice(0, 2))) ?? wanted[0] ?? "en";
  useEffect(() => void (document.documentElement.lang = locale), [locale]);
  return status.isPending ? null : <I18nProvider locale={locale}>{children}</I18nProvider>;
}
