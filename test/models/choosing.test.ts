import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { builtInModelFor } from "../../src-main/models/discover.ts";
import { testOwner } from "../support/owner.ts";
import { scriptedModel } from "../support/scripted-model.ts";

it("finds the chat models of a running Ollama, and passes over a server that fails", async () => {
  const hostOf = async (status: number) => {
    const server = http.createServer((_, response) =>
      response.writeHead(status).end(status === 200 ? '{"data":[{"id":"qwen3:4b"},{"id":"nomic-embed-text"}]}' : ""),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close());
    return `127.0.0.1:${(server.address() as AddressInfo).port}`;
  };
  const env = { OLLAMA_HOST: await hostOf(200), LMSTUDIO_HOST: await hostOf(500) };
  const { models } = await (await testOwner({ env })).call("find_models", {});
  expect(models).toEqual([{ server: "Ollama", model: "ollama:qwen3:4b", url: `http://${env.OLLAMA_HOST}/v1` }]);
});

it("tests a key before it is saved, and sends no data to do so", async () => {
  const model = await scriptedModel([{ status: 401 }, { text: "OK" }]);
  onTestFinished(model.close);
  const cifra = await testOwner();
  await cifra.addFile("secret_plans.csv", "n\n1\n");
  const choice = { model: "compatible:scripted", url: model.url, key: "typed" };
  await expect(cifra.call("test_model", choice)).rejects.toMatchObject({ code: "model-key-refused" });
  await cifra.call("test_model", choice);
  expect(model.headers[1]?.authorization).toBe("Bearer typed");
  expect(JSON.stringify(model.requests)).not.toContain("secret_plans");
  expect((await cifra.call("get_model", {})).model).toBe("none");
});

it("sizes the built-in model to the machine's memory", () => {
  expect([4, 16, 64].map((gb) => builtInModelFor(gb * 2 ** 30).downloadGb)).toEqual([1.1, 2.5, 5]);
});

it("sends a stored key only to the server that it was given for", async () => {
  const [first, second] = [await scriptedModel([{ text: "OK" }]), await scriptedModel([{ text: "OK" }])];
  onTestFinished(() => void [first, second].map(({ close }) => close()));
  const cifra = await testOwner();
  await cifra.call("set_model", { model: "compatible:scripted", url: first.url, key: "first-only" });
  for (const { url } of [first, second]) await cifra.call("test_model", { model: "compatible:scripted", url });
  expect([first, second].map(({ headers }) => headers[0]?.authorization)).toEqual(["Bearer first-only", undefined]);
});
