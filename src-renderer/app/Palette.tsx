import { Plus } from "lucide-react";
import { useState } from "react";
import { Autocomplete, Dialog, Input, Menu, MenuItem, Modal, ModalOverlay, TextField } from "react-aria-components";
import { fold } from "../../src-main/shared/words.ts";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";
import { useTitle } from "../threads/use-title.ts";
import { placeNames, places, shortcutLabel } from "./places.ts";
import { navigate } from "./route.ts";
import { savedIcons } from "./SavedLink.tsx";

const messages = {
  ...placeNames,
  label: [
    "Search threads, Smartbooks and pages",
    "Buscar conversaciones, Smartbooks y páginas",
    "Buscar conversas, Smartbooks e páginas",
  ],
  nothing: ["Nothing matches that.", "Nada coincide con eso.", "Nada corresponde a isso."],
} as const;

export function Palette({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const titleOf = useTitle();
  const [query, setQuery] = useState("");
  const saved =
    useOperation("find_saved", { query: query.trim(), limit: 8 }, ["thread", "smartbook"]).data?.items ?? [];
  const commands = [
    { route: "/new", icon: Plus, label: t("ask"), key: "N" },
    ...places.map(({ page, icon }, index) => ({ route: `/${page}`, icon, label: t(page), key: String(index + 1) })),
  ];
  const entries = [
    ...commands.filter(({ label }) => fold(label).includes(fold(query.trim()))),
    ...saved.map(({ kind, uuid, title }) => ({
      route: `/${kind}/${uuid}`,
      icon: savedIcons[kind],
      label: titleOf(title),
      key: "",
    })),
  ];

  function open(route: string | number) {
    navigate(String(route));
    onClose();
  }

  return (
    <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onClose}>
      <Modal className="popover palette">
        <Dialog aria-label={t("search")}>
          <Autocomplete inputValue={query} onInputChange={setQuery}>
            {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- The dialog is opened in order to type. */}
            <TextField aria-label={t("label")} autoFocus>
              <Input placeholder={t("label")} maxLength={500} />
            </TextField>
            <Menu className="menu" onAction={open} renderEmptyState={() => <p className="muted">{t("nothing")}</p>}>
              {entries.map(({ route, icon: Icon, label, key }) => (
                <MenuItem key={route} id={route} textValue={label}>
                  <Icon aria-hidden /> <span className="grow">{label}</span> {key && <kbd>{shortcutLabel(key)}</kbd>}
                </MenuItem>
              ))}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
