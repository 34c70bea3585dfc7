import "./overlays.css";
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
  children: ReactNode;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, isWide, children }: Props) {
  const t = useMessages(messages);
  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onClose}>
      <Modal className={isWide ? "dialog wide" : "dialog"}>
        <AriaDialog className="stack">
          <div className="row">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            <Button variant="quiet" icon={X} aria-label={t("close")} onPress={onClose} />
          </div>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
