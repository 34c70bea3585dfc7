import { expect, it } from "vitest";
import { Evidence } from "../../src-main/analyst/grounding/evidence.ts";
import { ground } from "../../src-main/analyst/grounding/ground.ts";
import { user } from "../../src-main/shared/caller.ts";
import { languages } from "../../src-main/shared/messages.ts";
import { Workspace } from "../../src-main/threads/workspace.ts";
import { testOwner } from "../support/owner.ts";
import { ledger, reports } from "./grounding-reports.ts";

it("keeps what a report says truly, and drops figures that are invented or given to the wrong row", async () => {
  const cifra = await testOwner();
  await cifra.addFile("ledger.csv", ledger);
  const job = { signal: new AbortController().signal, progress() {} };
  const misjudged = { truths: [] as string[], lies: [] as string[] };
  for (const report of reports) {
    const workspace = new Workspace(cifra.services, user, await cifra.newThread());
    const evidence = new Evidence(cifra.services.engine, () => undefined);
    evidence.give(report.question);
    for (const sql of report.queries) await evidence.add(await workspace.runSql(sql, job, { name: "t" }));
    for (const kind of ["truths", "lies"] as const)
      for (const language of languages)
        for (const sentence of report[kind][language] ?? []) {
          const { faults } = ground(sentence, evidence, language);
          if (faults.length > 0 !== (kind === "lies")) misjudged[kind].push(sentence);
        }
  }
  expect(misjudged).toEqual({ truths: [], lies: [] });
});
