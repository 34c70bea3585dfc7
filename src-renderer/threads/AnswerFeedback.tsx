import { BadgeCheck, Pencil, ThumbsUp } from "lucide-react";
import { useState } from "react";
import type { ChatRequest } from "../../src-main/shared/request.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice } from "../ui/Notice.tsx";

const messages = {
  right: ["This is right", "Es correcto", "Está certo"],
  correct: ["Correct it", "Corregir", "Corrigir"],
  confirmed: ["Confirmed", "Confirmada", "Confirmada"],
  undo: ["Undo", "Deshacer", "Desfazer"],
  how: [
    "Ask again below until the answer is right, then choose it here. Or edit the SQL.",
    "Vuelve a preguntar abajo hasta que la respuesta sea correcta y elígela aquí. O edita el SQL.",
    "Pergunte de novo abaixo até a resposta ficar certa e escolha-a aqui. Ou edite o SQL.",
  ],
  use: ["Use the answer to “{question}”", "Usar la respuesta a “{question}”", "Usar a resposta de “{question}”"],
  remember: ["Run and remember", "Ejecutar y recordar", "Executar e lembrar"],
} as const;

const mainCellOf = (request: ChatRequest) => request.cells.findLast(({ rows }) => rows);

/** Lets the user confirm an answer, or correct it with a later answer or with SQL. Cifra then remembers it. */
export function AnswerFeedback({ request, later }: { request: ChatRequest; later: ChatRequest[] }) {
  const t = useMessages(messages);
  const [sql, setSql] = useState<string>();
  const verified = useOperation("list_verified", {}, ["memory"]).data?.queries.find(
    ({ request_uuid }) => request_uuid === request.uuid,
  );
  const verify = useAction("verify_answer");
  const forget = useAction("forget_verified");
  const remember = (correction: { sql?: string; cell_uuid?: string }) =>
    verify.mutate({ request_uuid: request.uuid, ...correction }, { onSuccess: () => setSql(undefined) });

  if (verified) {
    return (
      <div className="row">
        <span className="badge accent row">
          <BadgeCheck aria-hidden /> {t("confirmed")}
        </span>
        <Button variant="quiet" onPress={() => forget.mutate({ question: verified.question })}>
          {t("undo")}
        </Button>
      </div>
    );
  }
  return (
    <>
      <div className="row">
        {request.status === "completed" && (
          <Button variant="quiet" icon={ThumbsUp} onPress={() => remember({})}>
            {t("right")}
          </Button>
        )}
        <Button
          variant="quiet"
          icon={Pencil}
          aria-expanded={sql !== undefined}
          onPress={() => setSql(sql === undefined ? (mainCellOf(request)?.code ?? "") : undefined)}
        >
          {t("correct")}
        </Button>
      </div>
      {sql !== undefined && (
        <Form onSubmit={() => remember({ sql })}>
          <p className="muted">{t("how")}</p>
          <div className="row">
            {later
              .filter(mainCellOf)
              .slice(-3)
              .map((other) => (
                <Button key={other.uuid} onPress={() => remember({ cell_uuid: mainCellOf(other)?.uuid })}>
                  {t("use", { question: other.message })}
                </Button>
              ))}
          </div>
          <label className="field">
            <span>SQL</span>
            <textarea
              className="correction"
              required
              spellCheck={false}
              value={sql}
              onChange={(event) => setSql(event.target.value)}
            />
          </label>
          <div>
            <Button type="submit">{t("remember")}</Button>
          </div>
        </Form>
      )}
      <ErrorNotice error={verify.error} />
    </>
  );
}
