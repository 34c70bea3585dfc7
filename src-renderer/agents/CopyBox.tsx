import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";

const messages = { copy: ["Copy", "Copiar", "Copiar"], copied: ["Copied", "Copiado", "Copiado"] } as const;

export function CopyBox({ text }: { text: string }) {
  const t = useMessages(messages);
  const [copied, setCopied] = useState<string>();
  return (
    <div className="row">
      <pre className="grow">{text}</pre>
      <Button
        variant="quiet"
        icon={copied === text ? Check : Copy}
        onPress={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
      >
        {t(copied === text ? "copied" : "copy")}
      </Button>
    </div>
  );
}
