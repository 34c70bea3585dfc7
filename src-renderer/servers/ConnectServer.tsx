import { Database } from "lucide-react";
import { lazy, useState } from "react";
import { Button } from "../ui/Button.tsx";
import { Contained } from "../ui/Contained.tsx";
import { useMessages } from "../ui/messages.ts";

const ConnectionDialog = lazy(async () => ({ default: (await import("./ConnectionDialog.tsx")).ConnectionDialog }));

const messages = {
  connect: ["Connect a database", "Conectar una base de datos", "Conectar um banco de dados"],
} as const;

export function ConnectServer() {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Database} onPress={() => setOpen(true)}>
        {t("connect")}
      </Button>
      <Contained>{isOpen && <ConnectionDialog title={t("connect")} onClose={() => setOpen(false)} />}</Contained>
    </>
  );
}
