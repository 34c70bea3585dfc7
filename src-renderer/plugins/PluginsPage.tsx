import "./plugins.css";
import { Puzzle, Trash2 } from "lucide-react";
import { faultText, type Plugin } from "../../src-main/shared/plugin.ts";
import { useAction, useOperation } from "../api/hooks.ts";
import { Button } from "../ui/Button.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { useMessages } from "../ui/messages.ts";
import { ErrorNotice, Notice } from "../ui/Notice.tsx";
import { AddPlugin } from "./AddPlugin.tsx";
import { AddSmartbookTool } from "./AddSmartbookTool.tsx";
import { ToolForm } from "./ToolForm.tsx";

const messages = {
  title: ["Plugins", "Complementos", "Plugins"],
  about: [
    "A plugin adds tools that Cifra and your agents can answer with, such as a publisher's data or your team's own calculation.",
    "Un complemento añade herramientas con las que Cifra y tus agentes pueden responder, como los datos de un editor o un cálculo de tu equipo.",
    "Um plugin adiciona ferramentas com que o Cifra e seus agentes podem responder, como os dados de um publicador ou um cálculo da sua equipe.",
  ],
  empty: [
    "No plugins yet. Cifra works without any.",
    "Aún no hay complementos. Cifra funciona sin ellos.",
    "Ainda não há plugins. O Cifra funciona sem eles.",
  ],
  remove: ["Remove", "Quitar", "Remover"],
} as const;

const kinds = { yaml: "YAML", typescript: "TypeScript", python: "Python", smartbook: "Smartbook" };

export function PluginsPage() {
  const t = useMessages(messages);
  const { data, error } = useOperation("list_plugins", {}, ["plugins", "plugin-faults"]);
  return (
    <div className="page">
      <h1>{t("title")}</h1>
      <p className="muted">{t("about")}</p>
      <AddPlugin />
      <AddSmartbookTool />
      <ErrorNotice error={error} />
      {data?.plugins.length === 0 && <EmptyState icon={Puzzle} text={t("empty")} />}
      {data?.plugins.map((plugin) => (
        <PluginView key={plugin.name} plugin={plugin} />
      ))}
    </div>
  );
}

function PluginView({ plugin: { name, kind, origin, description, tools, faults } }: { plugin: Plugin }) {
  const t = useMessages(messages);
  const remove = useAction("remove_plugin");
  return (
    <section className="stack plugin" aria-label={name}>
      <div className="row">
        <h2>{name}</h2>
        <span className="badge">{kinds[kind]}</span>
        <span className="muted grow">{kind === "smartbook" ? "" : origin}</span>
        <Button variant="quiet" icon={Trash2} onPress={() => remove.mutate({ name })}>
          {t("remove")}
        </Button>
      </div>
      {description && <p>{description}</p>}
      <ErrorNotice error={remove.error} />
      {faults.map((fault, index) => (
        <Notice key={index} tone="warning">
          {faultText(fault)}
        </Notice>
      ))}
      {tools.map((tool) => (
        <details key={tool.name} className="plugin-tool">
          <summary>
            <code>{tool.name}</code>
          </summary>
          <div className="stack">
            <p className="plugin-text muted">{tool.description}</p>
            <ToolForm tool={tool} />
          </div>
        </details>
      ))}
    </section>
  );
}
