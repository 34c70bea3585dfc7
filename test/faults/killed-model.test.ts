import { expect, it, onTestFinished, vi } from "vitest";
import { ModelProcess } from "../../src-main/models/model-process.ts";
import { scratchFolder } from "../support/folders.ts";

it("says that a model's process was killed, and starts another for the next question", async () => {
  const files = scratchFolder();
  onTestFinished(files.remove);
  const model = new ModelProcess("local-model", files.write("model.gguf", ""));
  onTestFinished(() => model.stop());
  for (let question = 0; question < 2; question++) {
    const reply = model.ask({}, new AbortController().signal);
    await vi.waitUntil(() => model["child"]?.connected, { interval: 1 });
    model["child"]?.kill("SIGKILL");
    expect(await reply).toEqual({ error: expect.stringContaining("its process stopped") });
  }
});
