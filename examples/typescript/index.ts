import { DataToolOutput, type Registry, tableResult, textResult, z } from "cifra/plugin";

export function registerTools(registry: Registry): void {
  registry.setPluginInfo({
    description: "Works out savings, and describes the user's tables.",
    sampleQuestions: ["What do 1,000 grow to in 3 years at 5%?"],
  });

  registry.tool({
    name: "savings",
    description: "What a deposit grows to, year by year, with interest added once a year.",
    input: z.object({
      deposit: z.number().positive(),
      rate: z.number().describe("The yearly interest, in percent"),
      years: z.int().min(1).max(100),
    }),
    output: DataToolOutput,
    run({ deposit, rate, years }) {
      const labels = Array.from({ length: years }, (_, index) => index + 1);
      const balances = labels.map((year) => (deposit * (1 + rate / 100) ** year).toFixed(2));
      return textResult(`After ${years} years the balance is ${balances.at(-1)}.`, {
        source: "mcp://example_typescript/method",
        table: [["Year", "Balance"], ...labels.map((year, index) => [year, balances[index]])],
        charts: [{ type: "line", title: "Balance", labels, values: balances.map(Number) }],
        force: "This leaves out tax and fees.",
      });
    },
  });

  registry.tool({
    name: "tables_with",
    description: "Finds the user's tables that have a column of some name.",
    input: z.object({ column: z.string() }),
    output: DataToolOutput,
    async run({ column }, { query }) {
      const sql = "SELECT table_name, data_type FROM information_schema.columns WHERE column_name = $1 ORDER BY 1";
      const found = await query(sql, [column]);
      return tableResult(`Tables with that column: ${found.rows.length}.`, found);
    },
  });

  registry.resource({
    uri: "method",
    mimeType: "text/plain",
    read: () => "balance = deposit × (1 + rate / 100) ^ years",
  });
}
