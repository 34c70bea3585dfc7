import { Check, LoaderCircle } from "lucide-react";
import type { Step } from "../../src-main/shared/request.ts";
import { useMessages } from "../ui/messages.ts";

const messages = {
  retrieve: ["Find the data", "Buscar los datos", "Encontrar os dados"],
  download: ["Download the model", "Descargar el modelo", "Baixar o modelo"],
  recall: ["Use the confirmed query", "Usar la consulta confirmada", "Usar a consulta confirmada"],
  read: ["Read the question", "Leer la pregunta", "Ler a pergunta"],
  think: ["Ask the model", "Consultar al modelo", "Consultar o modelo"],
  search: ["Search the data", "Explorar los datos", "Pesquisar nos dados"],
  run: ["Run the query", "Ejecutar la consulta", "Executar a consulta"],
  repair: ["Repair the query", "Corregir la consulta", "Corrigir a consulta"],
  reply: ["Write the answer", "Escribir la respuesta", "Escrever a resposta"],
} as const;

export function Steps({ steps, isRunning }: { steps: Step[]; isRunning: boolean }) {
  const t = useMessages(messages);
  return (
    <ol className="steps" aria-live="polite">
      {steps.map(({ kind, detail }, index) => (
        <li key={index} title={detail}>
          {isRunning && index === steps.length - 1 ? (
            <LoaderCircle className="spin" aria-hidden />
          ) : (
            <Check aria-hidden />
          )}
          {t(kind)}
        </li>
      ))}
    </ol>
  );
}
