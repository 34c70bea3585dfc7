import { expect, it, vi } from "vitest";
import { Problem } from "../../src-main/shared/problem.ts";
import { catalogOwner } from "./support.ts";

const model = vi.hoisted(() => ({
  texts: [] as string[],
  isBroken: false,
  whileLoading: undefined as (() => Promise<void>) | undefined,
}));

// A scripted model that knows one thing: which words mean "singer".
vi.mock("../../src-main/models/embedder.ts", () => ({
  localEmbedder() {
    let isStopped = false;
    return {
      async embed(text: string) {
        await model.whileLoading?.();
        if (model.isBroken || isStopped) throw new Problem("model-failed", "The search model failed.");
        model.texts.push(text);
        return Float32Array.from(/singer|cantores/.test(text) ? [1, 0] : [0, 1]);
      },
      stop: () => void (isStopped = true),
    };
  },
}));

it("finds a table in another language, embeds it only once, and goes on by words if the model fails", async () => {
  const owner = await catalogOwner();
  const names = ["stadium", "ticket", "invoice", "road", "farm", "singer"];
  await owner.addSqlite("all", names.map((name) => `CREATE TABLE ${name} (x INTEGER)`).join(";"));
  const best = async (query: string) => (await owner.search(query, 1)).tables[0]?.name;
  expect(await best("quantos cantores")).not.toBe("singer");
  model.whileLoading = () => owner.services.catalog.learnAll();
  await owner.call("set_search_model", { model: owner.files.write("model.gguf", "") });
  model.whileLoading = undefined;
  expect(await best("quantos cantores")).toBe("singer");

  await owner.restart();
  model.texts.length = 0;
  await owner.services.catalog.learnAll();
  expect(await best("cantores")).toBe("singer");
  expect(model.texts).toEqual(["cantores"]);

  model.isBroken = true;
  expect(await best("invoices")).toBe("invoice");
  await expect(owner.call("set_search_model", { model: owner.files.write("other.gguf", "") })).rejects.toThrow(
    /failed/,
  );
  expect(owner.services.settings().searchModelFile).toMatch(/model\.gguf$/);
});
