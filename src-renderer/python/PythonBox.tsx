import "./python.css";
import { Play } from "lucide-react";
import { useState } from "react";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = {
  title: ["Write Python", "Escribir Python", "Escrever Python"],
  label: [
    "Python code. Results and tables are variables; the last line is the result.",
    "Código Python. Los resultados y las tablas son variables; la última línea es el resultado.",
    "Código Python. Os resultados e as tabelas são variáveis; a última linha é o resultado.",
  ],
  run: ["Run", "Ejecutar", "Executar"],
  stop: ["Stop", "Detener", "Parar"],
} as const;

/** Adds a Python cell to a thread. The code stays in the box until it has run without an error. */
export function PythonBox({ threadUuid }: { threadUuid: string }) {
  const t = useMessages(messages);
  const [code, setCode] = useState("");
  const python = useAction("run_python");
  const canRun = code.trim() !== "" && !python.isPending;
  const run = () => canRun && python.mutate({ code, thread_uuid: threadUuid }, { onSuccess: () => setCode("") });
  return (
    <details className="python-box">
      <summary>{t("title")}</summary>
      <Form onSubmit={run}>
        <label className="field">
          <span>{t("label")}</span>
          <textarea
            rows={Math.min(20, Math.max(4, code.split("\n").length))}
            spellCheck={false}
            value={code}
            onChange={(event) => setCode(event.target.value)}
            onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && run()}
          />
        </label>
        <ActionStatus action={python} />
        <div className="row">
          <Button type="submit" icon={Play} isDisabled={!canRun}>
            {t("run")}
          </Button>
          {python.isPending && !python.progress && <Button onPress={python.cancel}>{t("stop")}</Button>}
        </div>
      </Form>
    </details>
  );
}
