import { expect, it, onTestFinished } from "vitest";
import { installedCifra, tool } from "../support/installed.ts";

it.each(["2025", "2026"] as const)(
  "offers tables, threads and Smartbooks as resources in protocol %s",
  async (protocol) => {
    const cifra = installedCifra();
    onTestFinished(cifra.close);
    await cifra.run("add", cifra.files.write("Ventas año.csv", "amount\n3\n4\n"));
    const client = await cifra.connect("stdio", protocol);
    const { thread_uuid } = await tool(client, "create_thread");
    await tool(client, "submit_chat", { thread_uuid, message: "total amount" });
    const { smartbook_uuid } = await tool(client, "save_to_smartbook", { thread_uuid });

    const uris = (await client.listResources()).resources
      .map(({ uri }) => uri)
      .filter((uri) => uri.startsWith("cifra:"));
    expect(uris).toEqual([
      "cifra://table/ventas_ano/ventas_ano",
      `cifra://smartbook/${smartbook_uuid}`,
      `cifra://thread/${thread_uuid}`,
    ]);
    const [table, smartbook, thread] = await Promise.all(
      uris.map(async (uri) => JSON.parse(((await client.readResource({ uri })).contents[0] as { text: string }).text)),
    );
    expect(table).toMatchObject({ row_count: 2, columns: [{ name: "amount" }] });
    expect(smartbook.cells.findLast((cell: any) => cell.rows).rows).toEqual([[7]]);
    expect(thread.requests[0].message).toBe("total amount");
    await expect(client.readResource({ uri: `cifra://thread/${crypto.randomUUID()}` })).rejects.toThrow(
      /Unknown thread/,
    );
  },
);
