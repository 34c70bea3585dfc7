import { useState } from "react";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";

const messages = {
  show: ["What was sent to the model", "Lo que se envió al modelo", "O que foi enviado ao modelo"],
} as const;

export function ModelRecord({ requestUuid }: { requestUuid: string }) {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t("show")}</summary>
      {isOpen && <Calls requestUuid={requestUuid} />}
    </details>
  );
}

function Calls({ requestUuid }: { requestUuid: string }) {
  const calls = useOperation("get_model_record", { request_uuid: requestUuid }, []).data?.calls ?? [];
  return (
    <div className="stack">
      {calls.map(({ model, body }, index) => (
        <details key={index} open={index === calls.length - 1}>
          <summary>
            {index + 1}. {model}
          </summary>
          <pre>{JSON.stringify(JSON.parse(body), null, 2).replaceAll(String.raw`\n`, "\n")}</pre>
        </details>
      ))}
    </div>
  );
}
