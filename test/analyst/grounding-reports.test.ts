import { expect, it } from "vitest";
import { Evidence } from "../../src-main/analyst/grounding/evidence.ts";
import { ground } from "../../src-main/analyst/grounding/ground.ts";
import { user } from "../../src-main/shared/caller.ts";
import { languages } from "../../src-main/shared/messages.ts";
import { Workspace } from "../../src-main/threads/workspace.ts";
import { testOwner } from "../support/owner.ts";
import { ledger, reports } from "./grounding-reports.ts";

const job = { signal: new AbortController().signal, progress() {} };

/** Returns the function that runs queries on the ledger and collects them as evidence. */
async function onLedger() {
  const cifra = await testOwner();
  await cifra.addFile("ledger.csv", ledger);
  return async (queries: string[]) => {
    const workspace = new Workspace(cifra.services, user, await cifra.newThread());
    const evidence = new Evidence(cifra.services.engine, () => undefined);
    for (const sql of queries) await evidence.add(await workspace.runSql(sql, job, { name: "t" }));
    return evidence;
  };
}

it("keeps what a report says truly, and drops figures that are invented or given to the wrong row", async () => {
  const evidenceOf = await onLedger();
  const misjudged = { truths: [] as string[], lies: [] as string[] };
  for (const report of reports) {
    const evidence = await evidenceOf(report.queries);
    evidence.give(report.question);
    for (const kind of ["truths", "lies"] as const)
      for (const language of languages)
        for (const sentence of report[kind][language] ?? []) {
          const { faults } = ground(sentence, evidence, language);
          if (faults.length > 0 !== (kind === "lies")) misjudged[kind].push(sentence);
        }
  }
  expect(misjudged).toEqual({ truths: [], lies: [] });
});

it("takes a plugin's text as a finding, and a question's number as a guess", async () => {
  const evidence = await (await onLedger())([]);
  evidence.give("Did spending grow by 5%?");
  expect(ground("Spending grew 5% in all.", evidence, "en").text).toBe("");
  evidence.give("Growth of spending: 5%", { isFinding: true });
  expect(ground("Spending grew 5% in all.", evidence, "en").text).toBe("Spending grew 5% in all.");
});

it("does not confirm a guess by a model that was shown no values", async () => {
  const evidence = await (await onLedger())(["SELECT count(*) AS orders FROM ledger"]);
  evidence.isUnseen = true;
  expect(ground("We had 8 orders.", evidence, "en").text).toBe("");
  expect(ground("We had {{t[0].orders}} orders.", evidence, "en").text).toBe("We had 8 orders.");
});
