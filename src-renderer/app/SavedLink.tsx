import { BookOpen, Ellipsis, MessageSquare } from "lucide-react";
import { useState } from "react";
import type { SavedItem } from "../../src-main/operations/saved-work.ts";
import { messageOf } from "../../src-main/shared/problem.ts";
import { callOperation } from "../api/client.ts";
import { MenuButton } from "../ui/MenuButton.tsx";
import { useTitle } from "../threads/use-title.ts";
import { useMessages } from "../ui/messages.ts";
import { NavLink } from "./NavLink.tsx";
import { navigate } from "./route.ts";
import { toast } from "./Toast.tsx";

const messages = {
  more: ["More for {title}", "Más opciones de {title}", "Mais opções de {title}"],
  rename: ["Rename", "Cambiar el nombre", "Renomear"],
  pin: ["Pin", "Fijar", "Fixar"],
  unpin: ["Unpin", "Dejar de fijar", "Desafixar"],
  delete: ["Delete", "Eliminar", "Excluir"],
  deleted: ["Deleted “{title}”.", "Se eliminó “{title}”.", "“{title}” foi excluído."],
} as const;

export const savedIcons = { thread: MessageSquare, smartbook: BookOpen };

export function SavedLink({ item }: { item: SavedItem }) {
  const { kind, uuid, pinned } = item;
  const title = useTitle()(item.title);
  const t = useMessages(messages);
  const [isRenaming, setRenaming] = useState(false);
  const change = (changes: { title?: string; pinned?: boolean; deleted?: boolean }) =>
    void callOperation("change_saved", { kind, uuid, ...changes }).catch((error: unknown) =>
      toast({ text: messageOf(error) }),
    );

  function remove() {
    if (location.hash.includes(uuid)) navigate("/new");
    toast({ text: t("deleted", { title }), undo: () => change({ deleted: false }) });
    change({ deleted: true });
  }

  function rename(input: HTMLInputElement) {
    setRenaming(false);
    if (input.value.trim() && input.value !== title) change({ title: input.value });
  }

  if (isRenaming) {
    return (
      <input
        className="rename"
        aria-label={t("rename")}
        defaultValue={title}
        maxLength={200}
        ref={focusAndSelect}
        onBlur={(event) => rename(event.currentTarget)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === "Escape") currentTarget.value = title;
          if (key === "Enter" || key === "Escape") currentTarget.blur();
        }}
      />
    );
  }
  return (
    <div className="saved-link">
      <NavLink route={`/${kind}/${uuid}`} icon={savedIcons[kind]} label={title} />
      <MenuButton
        variant="quiet"
        icon={Ellipsis}
        aria-label={t("more", { title })}
        actions={[
          { label: t("rename"), run: () => setRenaming(true) },
          { label: t(pinned ? "unpin" : "pin"), run: () => change({ pinned: !pinned }) },
          { label: t("delete"), run: remove },
        ]}
      />
    </div>
  );
}

function focusAndSelect(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
