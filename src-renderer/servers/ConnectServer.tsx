import "./servers.css";
import { Database } from "lucide-react";
import { useState } from "react";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useMessages } from "../ui/messages.ts";
import { ConnectionForm } from "./ConnectionForm.tsx";

const messages = {
  connect: ["Connect a database", "Conectar una base de datos", "Conectar um banco de dados"],
} as const;

export function ConnectServer() {
  const t = useMessages(messages);
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <Button icon={Database} onPress={() => setOpen(true)}>
        {t("connect")}
      </Button>
      {isOpen && (
        <Dialog title={t("connect")} onClose={close}>
          <ConnectionForm onClose={close} />
        </Dialog>
      )}
    </>
  );
}
