import { expect, it, vi } from "vitest";
import { defaultScopes, user } from "../../src-main/shared/caller.ts";
import { testOwner } from "../support/owner.ts";

const caller = { ...user, id: "agent", name: "agent", scopes: defaultScopes };

it("adds a source for a client without the right only after the user allows that very file", async () => {
  const cifra = await testOwner();
  const add = (path: string) => cifra.call("add_source", { path }, { caller });
  const [sales = "", wages = ""] = ["sales.csv", "wages.csv"].map((name) => cifra.files.write(name, "a\n1\n"));
  await expect(add(sales)).rejects.toMatchObject({
    code: "consent-needed",
    message: expect.stringContaining(`"sources" right`),
  });
  const [asked] = (await cifra.call("list_consents", {})).consents;
  expect(asked).toMatchObject({ kind: "add-source", asked_by: "agent", detail: expect.stringContaining(sales) });
  const answer = { id: asked?.id ?? "", allow: true };
  await expect(cifra.call("answer_consent", answer, { caller })).rejects.toMatchObject({ code: "missing-scope" });
  await cifra.call("answer_consent", answer);
  await expect(add(wages)).rejects.toMatchObject({ code: "consent-needed" });
  expect(await add(sales)).toMatchObject({ name: "sales" });
  await expect(add(sales)).rejects.toMatchObject({ code: "consent-needed" });
});

it("waits while a window is open, and passes on a refusal", async () => {
  const cifra = await testOwner();
  cifra.services.consents.windows = 1;
  const adding = cifra.call("add_source", { path: cifra.files.write("sales.csv", "a\n1\n") }, { caller });
  const { id } = await vi.waitUntil(() => cifra.services.consents.waiting[0]);
  await Promise.all([
    expect(adding).rejects.toMatchObject({ code: "consent-denied" }),
    cifra.call("answer_consent", { id, allow: false }),
  ]);
  expect((await cifra.call("list_sources", {})).sources).toEqual([]);
});

it("forgets a question after ten minutes, and holds at most ten for a client", async () => {
  const cifra = await testOwner();
  const add = (index: number) => cifra.call("add_source", { path: `${cifra.files.folder}/${index}.csv` }, { caller });
  for (let index = 0; index < 10; index++) await expect(add(index)).rejects.toMatchObject({ code: "consent-needed" });
  await expect(add(10)).rejects.toMatchObject({ code: "too-many-consents" });
  cifra.clock.now = new Date(cifra.clock.now.getTime() + 11 * 60_000);
  expect((await cifra.call("list_consents", {})).consents).toEqual([]);
});
