import path from "node:path";
import type { Keychain } from "../secrets/keychain.ts";
import type { Job } from "../shared/events.ts";
import { parseModelChoice, type Provider } from "../shared/model-choice.ts";
import { KeyedQueue } from "../shared/promises.ts";
import type { Settings } from "../shared/settings.ts";
import { builtInModelFor } from "./discover.ts";
import { downloadModel } from "./download.ts";
import { LocalModel } from "./local-model.ts";
import type { Model } from "./model.ts";

const keyVariables: Record<Provider, string[]> = {
  anthropic: ["ANTHROPIC_API_KEY"],
  openai: ["OPENAI_API_KEY"],
  google: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
  ollama: ["OLLAMA_API_KEY"],
  compatible: ["CIFRA_MODEL_KEY"],
};

// A hosted provider never takes the settings' address, which may be left over from another server and would get its key.
const urlVariables: Partial<Record<Provider, string>> = {
  anthropic: "ANTHROPIC_BASE_URL",
  openai: "OPENAI_BASE_URL",
  google: "GOOGLE_GEMINI_BASE_URL",
};

export interface ModelEffects {
  keychain: Keychain;
  settings: () => Settings;
  env: NodeJS.ProcessEnv;
}

/** The model that the user chose, if any. The environment overrides the settings. */
export class Models {
  private readonly folder: string;
  private readonly effects: ModelEffects;
  private readonly downloads = new KeyedQueue();
  private local: LocalModel | undefined;

  constructor(homeFolder: string, effects: ModelEffects) {
    this.folder = path.join(homeFolder, "models");
    this.effects = effects;
  }

  get chosen(): { model: string; url: string; setByEnvironment: boolean } {
    const { env, settings } = this.effects;
    return {
      model: env.CIFRA_MODEL || settings().model,
      url: env.CIFRA_MODEL_URL || settings().modelUrl,
      setByEnvironment: Boolean(env.CIFRA_MODEL),
    };
  }

  current(job: Job): Promise<Model | undefined> {
    return this.open(this.chosen, job);
  }

  /** A key that is given is used instead of the stored one. */
  async open({ model, url, key }: { model: string; url: string; key?: string }, job: Job): Promise<Model | undefined> {
    const choice = parseModelChoice(model);
    if (choice.provider === "none") return undefined;
    if (choice.provider === "local") return this.localModel(await this.fileOf(choice.id, job));
    const { providerModel } = await import("./provider-model.ts");
    const { provider, id } = choice;
    const stallSeconds = this.effects.settings().modelTimeoutSeconds;
    return providerModel({
      provider,
      id,
      url: this.urlFor(provider, url),
      key: key || (await this.keyFor(provider, url)),
      stallSeconds,
    });
  }

  /** The GGUF file for a path or an `hf:` name, downloaded first if need be. No name gives the one that suits this machine. */
  async fileOf(name: string, job: Job): Promise<string> {
    const id = name || builtInModelFor().model;
    if (!id.startsWith("hf:")) return id;
    const hub = this.effects.env.HF_ENDPOINT || "https://huggingface.co";
    return this.downloads.run(id, () => downloadModel(id, { hub, folder: this.folder }, job));
  }

  /** An empty key removes the stored one. */
  async setKey(provider: Provider, url: string, key: string): Promise<void> {
    const { keychain } = this.effects;
    const entry = keychainEntry(provider, url);
    await (key ? keychain.set(entry, key) : keychain.delete(entry));
  }

  close(): void {
    this.local?.stop();
  }

  private urlFor(provider: Provider, chosenUrl: string): string {
    const variable = urlVariables[provider];
    return variable ? (this.effects.env[variable] ?? "") : chosenUrl;
  }

  private async keyFor(provider: Provider, url: string): Promise<string | undefined> {
    const fromEnvironment = keyVariables[provider].map((name) => this.effects.env[name]).find(Boolean);
    // With no keychain there is no stored key; a provider that needs one then says so.
    return fromEnvironment ?? this.effects.keychain.get(keychainEntry(provider, url)).catch(() => undefined);
  }

  private localModel(file: string): LocalModel {
    if (this.local?.file !== file) {
      this.local?.stop();
      this.local = new LocalModel(file);
    }
    return this.local;
  }
}

/** A server's key is kept under its address, so that it is never sent to the next server that the user names. */
function keychainEntry(provider: Provider, url: string): string {
  return urlVariables[provider] ? `model ${provider}` : `model ${provider} ${URL.parse(url)?.origin ?? ""}`;
}
