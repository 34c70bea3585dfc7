import path from "node:path";
import { Problem } from "../shared/problem.ts";
import type { FromLocalModel, LocalRequest } from "./local-protocol.ts";
import { replyFrom, requestFor } from "./local-turns.ts";
import { ModelProcess } from "./model-process.ts";
import type { Model, ModelCall, Prompt, Reply } from "./model.ts";

/** The built-in model. */
export class LocalModel implements Model {
  readonly file: string;
  readonly name: string;
  readonly votes = 3;
  private readonly process: ModelProcess<LocalRequest, FromLocalModel>;

  constructor(file: string) {
    this.process = new ModelProcess("local-model", file);
    this.file = file;
    this.name = `local:${path.basename(file)}`;
  }

  async respond(prompt: Prompt, { signal, onSend }: ModelCall): Promise<Reply> {
    const request = requestFor(prompt);
    onSend(JSON.stringify(request));
    const { text, ...usage } = await this.complete(request, signal);
    return { ...replyFrom(text, prompt), usage };
  }

  async complete(request: LocalRequest, signal: AbortSignal) {
    const output = await this.process.ask(request, signal);
    if ("error" in output) throw new Problem("model-failed", `The built-in model failed: ${output.error}`);
    return output;
  }

  stop(): void {
    this.process.stop();
  }
}
