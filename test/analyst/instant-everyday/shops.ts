import { DuckDBInstance } from "@duckdb/node-api";
import path from "node:path";
import { quoteList, quoteText } from "../../../src-main/engine/quote.ts";
import { testOwner } from "../../support/owner.ts";

/** A question in English, Spanish and Portuguese, and SQL over the shop's `flat` rows that gives the columns asked for. */
export type Case = [en: string, es: string, pt: string, sql: string];

export interface Shop {
  /** The SELECT behind each CSV file. With none, it is the sample. */
  files: Record<string, string>;
  /** Every sale as one row, with `d` its day and `v` its value. */
  flat: string;
}

const chance = (salt: string, count: number) => `(md5_number_lower('${salt}' || i) % ${count})::INTEGER`;
const pick = (salt: string, options: string) => {
  const list = options.split(", ");
  return `${quoteList(list)}[1 + ${chance(salt, list.length)}]`;
};
const day = `DATE '2023-01-01' + ${chance("day", 805)}`;
const money = (salt: string, cents: number) => `((500 + ${chance(salt, cents)}) / 100)::DECIMAL(10, 2)`;

export const shops = {
  sample: {
    files: {},
    flat: `SELECT order_date AS d, revenue AS v, c.name AS customer, p.name AS product, *
      FROM order_lines JOIN orders USING (order_id) JOIN customers c USING (customer_id) JOIN products p USING (product_id)`,
  },
  /** One wide sheet with no revenue column, and a monthly budget beside it. */
  sheet: {
    files: {
      "Sales Log.csv": `SELECT 'SO-' || (1000 + i // 2) AS "Order No", DATE '2023-01-01' + (i // 2 * 7 % 805)::INTEGER AS "Order Date",
        ${pick("rep", "Ana Ruiz, Ben Cole, Chen Wei, Dara Singh, Eli Novak")} AS "Sales Rep",
        ${pick("region", "North, South, East, West")} AS "Region",
        ${pick("customer", "Acme, Bolt & Co, Corvid, Dune Ltd, Elm House, Foxglove, Gale, Hart, Ibis, Jade, Kite, Lark")} AS "Customer Name",
        ${pick("item", "Laptop, Tablet, Desk, Lamp, Paper, Toner")} AS "Product",
        ${pick("item", "Technology, Technology, Furniture, Furniture, Supplies, Supplies")} AS "Product Category",
        1 + ${chance("qty", 9)} AS "Qty", ${money("price", 40000)} AS "Unit Price (USD)",
        ${pick("status", "Delivered, Delivered, Delivered, Pending, Returned")} AS "Status" FROM range(3000) t(i)`,
      "Budget.csv": `SELECT strftime(DATE '2024-01-01' + INTERVAL (i // 4) MONTH, '%Y-%m') AS "Month",
        ['North', 'South', 'East', 'Central'][1 + i % 4] AS "Region", 20000 + ${chance("budget", 100)} * 100 AS "Budget (USD)"
        FROM range(96) t(i)`,
    },
    flat: `SELECT "Order Date" AS d, Qty * "Unit Price (USD)" AS v, * FROM sales_log`,
  },
  spanish: {
    files: {
      "ventas.csv": `SELECT ${day} AS "Fecha", ${pick("shop", "Centro, Aeropuerto, Puerto, Estación")} AS "Tienda",
        ${pick("rep", "Lucía, Mateo, Inés, Hugo, Carmen, Raúl")} AS "Vendedor",
        ${pick("item", "Café, Té verde, Zumo, Croissant, Tarta, Bocadillo, Ensalada")} AS "Artículo",
        ${pick("item", "Bebidas, Bebidas, Bebidas, Dulces, Dulces, Comidas, Comidas")} AS "Categoría",
        ${pick("city", "Madrid, Sevilla, Málaga, Bilbao")} AS "Ciudad",
        ${pick("pay", "Tarjeta, Efectivo, Transferencia")} AS "Forma de pago", 1 + ${chance("qty", 6)} AS "Unidades",
        ${money("amount", 9000)} AS "Importe (€)", ${money("cost", 3000)} AS "Coste (€)" FROM range(3000) t(i)`,
    },
    flat: `SELECT Fecha AS d, "Importe (€)" AS v, * FROM ventas`,
  },
  portuguese: {
    files: {
      "clientes.csv": `SELECT i + 1 AS id_cliente, 'Empresa ' || chr(65 + (i % 26)::INTEGER) || chr(97 + (i // 26)::INTEGER) || 'x' AS nome,
        ${pick("state", "Bahia, Paraná, Ceará, Minas Gerais")} AS estado, ${pick("kind", "Varejo, Atacado")} AS segmento FROM range(60) t(i)`,
      "pedidos.csv": `SELECT i + 1 AS id_pedido, 1 + ${chance("customer", 55)} AS id_cliente,
        (${day}) + INTERVAL (${chance("minute", 1440)}) MINUTE AS "Data do Pedido", ${pick("channel", "Site, Aplicativo, Telefone")} AS "Canal",
        ${pick("status", "Pago, Pago, Pago, Cancelado")} AS "Situação", ${money("total", 90000)} AS "Valor Total (R$)",
        ${money("freight", 4000)} AS "Frete (R$)" FROM range(2500) t(i)`,
    },
    flat: `SELECT "Data do Pedido"::DATE AS d, "Valor Total (R$)" AS v, * FROM pedidos JOIN clientes USING (id_cliente)`,
  },
} satisfies Record<string, Shop>;

/** An owner that holds the shop's data. Its today is 15 March 2025. */
export async function openShop({ files }: Shop) {
  const cifra = await testOwner();
  if (Object.keys(files).length === 0) await cifra.call("add_sample", {});
  const writer = await DuckDBInstance.create();
  const connection = await writer.connect();
  for (const [name, select] of Object.entries(files)) {
    const file = path.join(cifra.files.folder, name);
    await connection.run(`COPY (${select}) TO ${quoteText(file)}`);
    await cifra.call("add_source", { path: file });
  }
  connection.closeSync();
  writer.closeSync();
  return cifra;
}
