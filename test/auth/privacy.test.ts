import { expect, it } from "vitest";
import { modelCaller, user } from "../../src-main/shared/caller.ts";

it("keeps from a model all that is kept from it or from the client it works for", () => {
  const [wage, email] = ["wage", "email"].map((column) => ({ source_id: "s", table: "staff", column }));
  const client = { ...user, privacy: { schemaOnly: true, hiddenColumns: [wage!] } };
  expect(modelCaller(client, { modelPrivacy: { schemaOnly: false, hiddenColumns: [email!] } }).privacy).toEqual({
    schemaOnly: true,
    hiddenColumns: [wage, email],
  });
});
