import { CircleAlert, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { useMessages } from "./messages.ts";
import { leadKeyOf, problemLeads } from "./problem-leads.ts";

const icons = { note: Info, warning: TriangleAlert, error: CircleAlert };

export function Notice({ tone, children }: { tone: keyof typeof icons; children: ReactNode }) {
  const Icon = icons[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "error" ? "alert" : undefined}>
      <Icon aria-hidden />
      <div className="grow">{children}</div>
    </div>
  );
}

export interface Failure {
  code?: string;
  message: string;
}

export function ErrorNotice({ error }: { error: Failure | null | undefined }) {
  return error ? (
    <Notice tone="error">
      <FailureText error={error} />
    </Notice>
  ) : null;
}

/** A lead in the window's language, then the owner's own message, which is in English. */
export function FailureText({ error }: { error: Failure }) {
  const t = useMessages(problemLeads);
  return (
    <>
      <strong>{t(leadKeyOf(error.code))}</strong>
      <span lang="en">{error.message}</span>
    </>
  );
}
