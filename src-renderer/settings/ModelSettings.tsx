import { useState } from "react";
import type { OutputOf } from "../../src-main/operations/index.ts";
import { ModelPrivacy } from "../agents/ModelPrivacy.tsx";
import { useAction } from "../api/hooks.ts";
import { ActionStatus } from "../ui/ActionStatus.tsx";
import { Button } from "../ui/Button.tsx";
import { Field, SelectField } from "../ui/Field.tsx";
import { Form } from "../ui/Form.tsx";
import { useMessages } from "../ui/messages.ts";
import { Notice } from "../ui/Notice.tsx";

const messages = {
  title: ["Model", "Modelo", "Modelo"],
  intro: [
    "Everyday questions need no model. One lets Cifra answer the harder ones.",
    "Las preguntas habituales no necesitan modelo. Con uno, Cifra responde también las difíciles.",
    "Perguntas do dia a dia não precisam de modelo. Com um, o Cifra responde também às difíceis.",
  ],
  provider: ["Provider", "Proveedor", "Provedor"],
  none: ["No model", "Sin modelo", "Sem modelo"],
  local: ["Built in (downloaded once)", "Integrado (se descarga una vez)", "Integrado (baixado uma vez)"],
  compatible: ["OpenAI-compatible server", "Servidor compatible con OpenAI", "Servidor compatível com OpenAI"],
  id: ["Model name", "Nombre del modelo", "Nome do modelo"],
  url: ["Server address", "Dirección del servidor", "Endereço do servidor"],
  key: ["API key", "Clave de API", "Chave de API"],
  save: ["Use this model", "Usar este modelo", "Usar este modelo"],
  test: ["Test", "Probar", "Testar"],
  works: ["The model answered.", "El modelo respondió.", "O modelo respondeu."],
  find: ["Look for Ollama or LM Studio", "Buscar Ollama o LM Studio", "Procurar Ollama ou LM Studio"],
  notFound: [
    "Neither is running on this computer.",
    "Ninguno está en marcha en este equipo.",
    "Nenhum está em execução neste computador.",
  ],
  size: [
    "Leave the name empty for the model that suits this computer’s memory: a download of {size, number} GB.",
    "Deja el nombre vacío para usar el modelo adecuado a la memoria de este equipo: una descarga de {size, number} GB.",
    "Deixe o nome vazio para usar o modelo adequado à memória deste computador: um download de {size, number} GB.",
  ],
  saved: ["Saved.", "Guardado.", "Salvo."],
  overridden: [
    "CIFRA_MODEL is set, and overrides this choice.",
    "CIFRA_MODEL está definida y prevalece sobre esta opción.",
    "CIFRA_MODEL está definida e prevalece sobre esta opção.",
  ],
} as const;

export function ModelSettings({ chosen }: { chosen: OutputOf<"get_model"> }) {
  const t = useMessages(messages);
  const [chosenProvider = "none", ...chosenId] = chosen.model.split(":");
  const [provider, setProvider] = useState(chosenProvider);
  const [id, setId] = useState(chosenId.join(":"));
  const [url, setUrl] = useState(chosen.url);
  const [key, setKey] = useState("");
  const setModel = useAction("set_model");
  const test = useAction("test_model");
  const find = useAction("find_models");
  const options = {
    none: t("none"),
    local: t("local"),
    anthropic: "Anthropic",
    openai: "OpenAI",
    google: "Google",
    ollama: "Ollama",
    compatible: t("compatible"),
  };
  const model = provider === "none" || !id ? provider : `${provider}:${id}`;
  function pick(found: { model: string; url: string }) {
    const [prefix = "", ...rest] = found.model.split(":");
    setProvider(prefix);
    setId(rest.join(":"));
    setUrl(found.url);
  }

  return (
    <Form onSubmit={() => setModel.mutate({ model, url, key: key || undefined }, { onSuccess: () => setKey("") })}>
      <h2>{t("title")}</h2>
      <p className="muted">{t("intro")}</p>
      {chosen.setByEnvironment && <Notice tone="note">{t("overridden")}</Notice>}
      <div className="row fields">
        <SelectField<string> label={t("provider")} value={provider} options={options} onChange={setProvider} />
        {provider !== "none" && (
          <Field
            label={t("id")}
            value={id}
            onChange={setId}
            placeholder={provider === "local" ? chosen.builtIn.model : ""}
          />
        )}
        {["ollama", "compatible"].includes(provider) && <Field label={t("url")} value={url} onChange={setUrl} />}
        {!["none", "local", "ollama"].includes(provider) && (
          <Field label={t("key")} type="password" value={key} onChange={setKey} />
        )}
      </div>
      {provider === "local" && <p className="muted">{t("size", { size: chosen.builtIn.downloadGb })}</p>}
      <div className="row">
        <Button type="submit" variant="primary" isDisabled={setModel.isPending}>
          {t("save")}
        </Button>
        {provider !== "none" && (
          <Button isDisabled={test.isPending} onPress={() => test.mutate({ model, url, key })}>
            {t("test")}
          </Button>
        )}
        <Button isDisabled={find.isPending} onPress={() => find.mutate({})}>
          {t("find")}
        </Button>
        {find.data?.models.map((found) => (
          <Button key={found.model} onPress={() => pick(found)}>
            {found.server}: {found.model.replace(/^\w+:/, "")}
          </Button>
        ))}
      </div>
      {find.data?.models.length === 0 && <Notice tone="note">{t("notFound")}</Notice>}
      <ActionStatus action={test} />
      {test.isSuccess && <Notice tone="note">{t("works")}</Notice>}
      <ModelPrivacy provider={provider} providerName={options[provider as keyof typeof options]} />
      <ActionStatus action={setModel} />
      {setModel.isSuccess && <Notice tone="note">{t("saved")}</Notice>}
    </Form>
  );
}
