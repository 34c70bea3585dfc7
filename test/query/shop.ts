import { expect } from "vitest";
import type { Cell } from "../../src-main/shared/cell.ts";
import { testOwner } from "../support/owner.ts";

const tables = {
  customers: "customer_id,name,city\n1,Ana,São Paulo\n2,Bo,Lima\n3,Cy,LIMA\n4,Di,Quito",
  orders: `order_id,customer_id,amount,placed_at,status
    1,1,10,2025-01-31 15:00:00,paid
    2,2,20,2025-02-10 09:00:00,paid
    3,99,20,2025-03-12 10:00:00,open`,
  payments: "payment_id,order_id,paid,fee\n1,1,5,0\n2,1,5,1\n3,2,20,2",
  shipments: "shipment_id,order_id,carrier\n1,1,Fast\n2,1,Slow\n3,,Fast",
  sizes: "size,kind\n09,a\n10,a\n8,b",
  parts: 'Part Name,size,price,PartType\nbolt,09,"1,5x",a\nnut,10,2,a\npin,8,3,b',
};

/** An owner with a few tiny tables, each with a trap in it. */
export async function shopOwner(...names: (keyof typeof tables)[]) {
  const cifra = await testOwner();
  for (const name of names) await cifra.addFile(`${name}.csv`, tables[name].replace(/^ +/gm, ""));
  const run = (sql: string) => cifra.call("run_sql", { sql });
  return {
    ...cifra,
    run,
    /** Runs each query, and expects exactly these findings of it, as "severity code". */
    async expectFindings(expected: Record<string, string[]>) {
      const found: Record<string, string[]> = {};
      for (const sql of Object.keys(expected)) found[sql] = findingsOf(await run(sql));
      expect(found).toEqual(expected);
    },
  };
}

export const findingsOf = ({ warnings }: Cell) => [
  ...new Set(warnings.map(({ severity, code }) => `${severity} ${code}`)),
];

export const messagesOf = ({ warnings }: Cell) => warnings.map(({ message }) => message).join("\n");
