import { Sparkles } from "lucide-react";
import { useOperation } from "../api/hooks.ts";
import { useMessages } from "../ui/messages.ts";

const messages = {
  why: [
    "With a model, Cifra can also try questions like this one. It is optional, and can run on this computer.",
    "Con un modelo, Cifra también puede intentar preguntas como esta. Es opcional y puede funcionar en este equipo.",
    "Com um modelo, o Cifra também pode tentar perguntas como esta. É opcional e pode rodar neste computador.",
  ],
  choose: ["Choose a model", "Elegir un modelo", "Escolher um modelo"],
} as const;

/** The way on from a question that Cifra could not answer by itself. Shown only while no model is chosen. */
export function ModelOffer() {
  const t = useMessages(messages);
  if (useOperation("get_model", {}, ["settings"]).data?.model !== "none") return null;
  return (
    <div className="notice model-offer">
      <Sparkles aria-hidden />
      <p className="grow">{t("why")}</p>
      <a className="button" href="#/settings">
        {t("choose")}
      </a>
    </div>
  );
}
