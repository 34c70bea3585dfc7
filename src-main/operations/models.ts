import { z } from "zod";
import { builtInModelFor, findRunningModels } from "../models/discover.ts";
import { Uuid } from "../shared/ids.ts";
import { parseModelChoice, providers } from "../shared/model-choice.ts";
import { Settings } from "../shared/settings.ts";
import { operation } from "./operation.ts";

const Choice = z.object({
  model: Settings.shape.model,
  url: Settings.shape.modelUrl,
  key: z.string().trim().max(2000).optional(),
});

export const modelOperations = {
  get_model: operation({
    scope: "manage",
    input: z.object({}),
    run: (_, { services }) => ({ ...services.models.chosen, builtIn: builtInModelFor() }),
  }),

  find_models: operation({
    scope: "manage",
    input: z.object({}),
    run: async (_, { services }) => ({ models: await findRunningModels(services.env) }),
  }),

  /** Asks the model one thing that has nothing to do with the user's data. */
  test_model: operation({
    scope: "manage",
    input: Choice,
    async run(choice, call) {
      const model = await call.services.models.open(choice, call);
      await model?.respond(
        { instructions: "Reply with one word.", messages: [{ role: "user", content: "Ready?" }], tools: [] },
        { signal: call.signal, onSend() {} },
      );
      return { model: model?.name };
    },
  }),

  get_model_record: operation({
    scope: "manage",
    input: z.object({ request_uuid: Uuid }),
    run: ({ request_uuid }, { services }) => ({ calls: services.modelRecords.of(request_uuid) }),
    toText: ({ calls }) => calls.map(({ body }) => body).join("\n") || "Nothing was sent to a model for that request.",
  }),

  /** Choosing a built-in model downloads it first, so the choice never names a model that is not there. */
  set_model: operation({
    scope: "manage",
    input: Choice,
    async run({ model, url, key }, call) {
      const { models, preferences } = call.services;
      const choice = parseModelChoice(model);
      if (choice.provider === "local") await models.fileOf(choice.id, call);
      const provider = providers.find((name) => name === choice.provider);
      if (provider && key !== undefined) await models.setKey(provider, url, key);
      preferences.update({ model, modelUrl: url });
      return models.chosen;
    },
    toText: ({ model, setByEnvironment }) =>
      `The model is ${model}${setByEnvironment ? ", because CIFRA_MODEL overrides the settings" : ""}.`,
  }),
};
