import { FileUp } from "lucide-react";
import { FileTrigger } from "react-aria-components";
import { Problem } from "../../src-main/shared/problem.ts";
import { desktop } from "../api/desktop.ts";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field } from "../ui/Field.tsx";
import { useMessages } from "../ui/messages.ts";
import { typedPath } from "./use-adding.tsx";

const messages = {
  path: [
    "Full path or URL of the new file",
    "Ruta completa o URL del archivo nuevo",
    "Caminho completo ou URL do novo arquivo",
  ],
  choose: ["Choose", "Elegir", "Escolher"],
  keeps: [
    "The source keeps its name, glossary and confirmed readings.",
    "La fuente conserva su nombre, su glosario y las lecturas confirmadas.",
    "A fonte mantém o nome, o glossário e as leituras confirmadas.",
  ],
  append: ["Add its rows", "Añadir sus filas", "Adicionar as linhas"],
  replace: ["Replace the data", "Reemplazar los datos", "Substituir os dados"],
  force: ["Go on anyway", "Continuar de todos modos", "Continuar mesmo assim"],
  cancel: ["Cancel", "Cancelar", "Cancelar"],
} as const;

interface Props {
  name: string;
  path: string;
  /** Undefined closes it. */
  onChange: (path: string | undefined) => void;
}

export function isConflict(error: unknown): boolean {
  return error instanceof Problem && ["columns-changed", "periods-overlap"].includes(error.code);
}

/** Next month's file, which replaces or extends a source. */
export function NextFile({ name, path, onChange }: Props) {
  const t = useMessages(messages);
  const actions = { append: useAction("append_source"), replace: useAction("replace_source") };
  const reset = () => Object.values(actions).forEach((action) => action.reset());
  function run(verb: keyof typeof actions, force = false) {
    reset();
    actions[verb].mutate({ name, path: typedPath(path), force }, { onSuccess: () => onChange(undefined) });
  }
  function choose(next: string) {
    reset();
    onChange(next);
  }
  const verbs = ["append", "replace"] as const;
  const stopped = verbs.find((verb) => isConflict(actions[verb].error));
  const isBusy = verbs.some((verb) => actions[verb].isPending);
  return (
    <div className="stack">
      <div className="row fields">
        <Field label={t("path")} value={path} onChange={choose} />
        {desktop && (
          <FileTrigger onSelect={(files) => files?.[0] && choose(desktop?.pathOf(files[0]) ?? "")}>
            <Button icon={FileUp}>{t("choose")}</Button>
          </FileTrigger>
        )}
      </div>
      {verbs.map((verb) => (
        <ActionStatus key={verb} action={actions[verb]} />
      ))}
      <div className="row">
        {verbs.map((verb) => (
          <Button key={verb} isDisabled={isBusy || path.trim() === ""} onPress={() => run(verb)}>
            {t(verb)}
          </Button>
        ))}
        {stopped && <Button onPress={() => run(stopped, true)}>{t("force")}</Button>}
        <Button variant="quiet" onPress={() => onChange(undefined)}>
          {t("cancel")}
        </Button>
        <span className="muted">{t("keeps")}</span>
      </div>
    </div>
  );
}
