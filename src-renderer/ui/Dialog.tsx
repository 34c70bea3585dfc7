import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button } from "./Button.tsx";
import { useMessages } from "./messages.ts";

const messages = { close: ["Close", "Cerrar", "Fechar"] } as const;

interface Props {
  title: string;
  onClose: () => void;
  isWide?: boolean;
  /** An alert needs an answer: it has no close button, and a click outside leaves it open. */
  isAlert?: boolean;
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, isWide, isAlert, children }: Props) {
  const t = useMessages(messages);
  return (
    <ModalOverlay className="overlay" isOpen isDismissable={!isAlert} onOpenChange={onClose}>
      <Modal className={isWide ? "dialog wide" : "dialog"}>
        <AriaDialog className="stack" role={isAlert ? "alertdialog" : "dialog"}>
          <div className="row">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            {!isAlert && <Button variant="quiet" icon={X} aria-label={t("close")} onPress={onClose} />}
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
