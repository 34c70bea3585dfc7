import { Database } from "lucide-react";
import { Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button } from "../ui/Button.tsx";
import { useMessages } from "../ui/messages.ts";
import { ConnectionForm } from "./ConnectionForm.tsx";
import "./servers.css";

const messages = {
  connect: ["Connect a database", "Conectar una base de datos", "Conectar um banco de dados"],
} as const;

export function ConnectServer() {
  const t = useMessages(messages);
  return (
    <DialogTrigger>
      <Button icon={Database}>{t("connect")}</Button>
      <ModalOverlay className="overlay">
        <Modal className="dialog">
          <Dialog>
            {({ close }) => (
              // React would pass the dialog's submit on to any form that the button stands in.
              <div className="stack" onSubmit={(event) => event.stopPropagation()}>
                <Heading slot="title">{t("connect")}</Heading>
                <ConnectionForm onClose={close} />
              </div>
            )}
          </Dialog>
        </Modal>
      </ModalOverlay>
    </DialogTrigger>
  );
}
