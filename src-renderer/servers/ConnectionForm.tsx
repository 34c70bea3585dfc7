import { PlugZap } from "lucide-react";
import { useState } from "react";
import type { Warning } from "../../src-main/shared/cell.ts";
import { useAction } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { blankDraft, ConnectionFields, connectionOf, type Draft } from "./ConnectionFields.tsx";

const messages = {
  test: ["Test", "Probar", "Testar"],
  add: ["Connect", "Conectar", "Conectar"],
  cancel: ["Cancel", "Cancelar", "Cancelar"],
  done: ["Done", "Listo", "Pronto"],
  connecting: ["Connecting…", "Conectando…", "Conectando…"],
  works: [
    "The connection works. This login can read {count, plural, one {# table} other {# tables}}.",
    "La conexión funciona. Este usuario puede leer {count, plural, one {# tabla} other {# tablas}}.",
    "A conexão funciona. Este usuário pode ler {count, plural, one {# tabela} other {# tabelas}}.",
  ],
  added: ["Connected as {name}.", "Conectada como {name}.", "Conectado como {name}."],
  promise: [
    "Cifra only reads. The data stays on the server, and the password in your system keychain.",
    "Cifra solo lee. Los datos se quedan en el servidor, y la contraseña en el llavero del sistema.",
    "O Cifra apenas lê. Os dados ficam no servidor, e a senha no chaveiro do sistema.",
  ],
} as const;

export function ConnectionForm({ onClose }: { onClose: () => void }) {
  const t = useMessages(messages);
  const [draft, setDraft] = useState(blankDraft);
  const test = useAction("test_server");
  const add = useAction("add_server");
  const isBusy = test.isPending || add.isPending;

  function forgetOutcome() {
    for (const action of [test, add]) {
      action.cancel();
      action.reset();
    }
  }

  function change(changes: Partial<Draft>) {
    forgetOutcome();
    setDraft({ ...draft, ...changes });
  }

  function connect() {
    forgetOutcome();
    // It stays open when there is something to read.
    add.mutate(connectionOf(draft), { onSuccess: (source) => source.login_warnings?.length || onClose() });
  }

  if (add.data) {
    return (
      <>
        <p>{t("added", { name: add.data.name })}</p>
        <LoginWarnings warnings={add.data.login_warnings} />
        <div className="row dialog-buttons">
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- The button that had the focus has just gone. */}
          <Button variant="primary" onPress={onClose} autoFocus>
            {t("done")}
          </Button>
        </div>
      </>
    );
  }
  return (
    <Form onSubmit={connect}>
      <p className="muted">{t("promise")}</p>
      <ConnectionFields draft={draft} onChange={change} />
      <output className="stack">
        {isBusy && <Notice tone="note">{t("connecting")}</Notice>}
        {test.data && <Notice tone="note">{t("works", { count: test.data.table_count })}</Notice>}
        <LoginWarnings warnings={test.data?.login_warnings} />
      </output>
      <ErrorNotice error={test.error ?? add.error} />
      <div className="row dialog-buttons">
        <Button
          icon={PlugZap}
          onPress={({ target }) => {
            forgetOutcome();
            if (target.closest("form")?.reportValidity()) test.mutate(connectionOf(draft));
          }}
        >
          {t("test")}
        </Button>
        <span className="grow" />
        <Button
          onPress={() => {
            forgetOutcome();
            onClose();
          }}
        >
          {t("cancel")}
        </Button>
        <Button type="submit" variant="primary" isPending={add.isPending}>
          {t("add")}
        </Button>
      </div>
    </Form>
  );
}

export function LoginWarnings({ warnings = [] }: { warnings?: Warning[] }) {
  return warnings.map(({ code, severity, message }) => (
    <Notice key={code} tone={severity}>
      {message}
    </Notice>
  ));
}
