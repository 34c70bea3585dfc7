import "./servers.css";
import { Dialog } from "../ui/Dialog.tsx";
import { ConnectionForm } from "./ConnectionForm.tsx";

export function ConnectionDialog({ title, onClose }: { title: string; onClose: () => void }) {
  return (
    <Dialog title={title} onClose={onClose}>
      <ConnectionForm onClose={onClose} />
    </Dialog>
  );
}
