import { quoteList, quoteText } from "../engine/quote.ts";
import { localDay } from "../shared/calendar.ts";
import type { Reader } from "./reader.ts";

const prefixes = [
  "Alder",
  "Basalt",
  "Cobalt",
  "Delta",
  "Ember",
  "Fjord",
  "Granite",
  "Harbor",
  "Indigo",
  "Juniper",
  "Kestrel",
  "Lumen",
  "Meridian",
  "Nimbus",
  "Orchid",
  "Pampa",
  "Quartz",
  "Rowan",
  "Sierra",
  "Tundra",
];
const trades = ["Bakery", "Clinic", "Studio", "Logistics", "Hotels", "Labs", "Foods", "Books", "Motors", "Farms"];

const places = [
  ["New York", "United States", "North America"],
  ["Chicago", "United States", "North America"],
  ["Seattle", "United States", "North America"],
  ["Toronto", "Canada", "North America"],
  ["Guadalajara", "Mexico", "Latin America"],
  ["São Paulo", "Brazil", "Latin America"],
  ["Recife", "Brazil", "Latin America"],
  ["Bogotá", "Colombia", "Latin America"],
  ["Madrid", "Spain", "Europe"],
  ["Lisbon", "Portugal", "Europe"],
  ["Berlin", "Germany", "Europe"],
  ["London", "United Kingdom", "Europe"],
];

const priceList: Record<string, Record<string, number>> = {
  Furniture: {
    "Standing Desk": 549,
    "Task Chair": 289,
    Bookcase: 179.5,
    "Filing Cabinet": 134.9,
    "Meeting Table": 720,
  },
  Electronics: { Monitor: 239.99, Keyboard: 69.9, Webcam: 84.5, Headset: 119, "Docking Station": 159.95 },
  Stationery: { Notebook: 6.5, "Gel Pens": 11.25, "Sticky Notes": 4.8, "Printer Paper": 27.4, Planner: 18.9 },
  Kitchen: { "Espresso Machine": 399, Kettle: 44.9, "Coffee Beans": 21.5, "Mug Set": 32, "Water Filter": 58.75 },
};

/** A made-up shop with orders from 2023 to today. A day's orders never change; each new day adds its own. */
export function sampleReader(now: () => Date): Reader {
  return {
    defaultName: "shop",
    citation: "Sample shop",
    fingerprint: () => localDay(now()),
    async load(connection) {
      await connection.run(shopSql(localDay(now())));
    },
  };
}

function shopSql(today: string): string {
  const products = Object.entries(priceList).flatMap(([category, prices]) =>
    Object.entries(prices).map(([name, price]) => `${quoteText(name)}, ${quoteText(category)}, ${price}`),
  );
  const customerCount = prefixes.length * trades.length;
  const placePart = (part: number) => `${quoteList(places.map((place) => place[part] ?? ""))}[place]`;
  // md5 rather than hash() or random(), so that the shop is the same in every version of DuckDB.
  return `
    CREATE TEMP MACRO chance(seed, salt) AS (md5_number_lower(salt || seed) % 1000000) / 1000000;
    CREATE TEMP MACRO pick(seed, salt, n) AS 1 + floor(chance(seed, salt) * n)::INTEGER;

    CREATE TABLE customers AS
    SELECT (i + 1)::INTEGER AS customer_id,
      ${quoteList(prefixes)}[i % ${prefixes.length} + 1] || ' '
        || ${quoteList(trades)}[(i + i // ${prefixes.length}) % ${trades.length} + 1] AS name,
      ['Small business', 'Small business', 'Mid-market', 'Enterprise'][pick(i, 'segment', 4)] AS segment,
      ${placePart(0)} AS city, ${placePart(1)} AS country, ${placePart(2)} AS region
    FROM (SELECT i, pick(i, 'place', ${places.length}) AS place FROM range(${customerCount}) AS t(i));

    CREATE TABLE products AS
    SELECT product_id, name, category, list_price::DECIMAL(10, 2) AS list_price
    FROM (VALUES ${products.map((product, index) => `(${index + 1}, ${product})`).join(", ")})
      AS t(product_id, name, category, list_price);

    CREATE TABLE orders AS
    WITH days AS (
      SELECT d, DATE '2023-01-01' + d::INTEGER AS day FROM range(greatest(1, DATE '${today}' - DATE '2022-12-31')) AS t(d)
    ), slots AS (
      SELECT day, d * 100 + slot AS seed FROM days, range(40) AS s(slot)
      WHERE chance(d * 100 + slot, 'sold') < least(0.6, 0.16 + d / 9000)
        * (CASE WHEN month(day) >= 11 THEN 1.4 WHEN month(day) IN (1, 8) THEN 0.8 ELSE 1 END)
        * (CASE WHEN isodow(day) >= 6 THEN 0.5 ELSE 1 END)
    )
    SELECT (row_number() OVER (ORDER BY seed))::INTEGER AS order_id,
      1 + floor(pow(chance(seed, 'customer'), 1.5) * ${customerCount})::INTEGER AS customer_id,
      day AS order_date,
      ['Online', 'Online', 'Online', 'Store', 'Store', 'Partner'][pick(seed, 'channel', 6)] AS channel
    FROM slots ORDER BY seed;

    CREATE TABLE order_lines AS
    WITH lines AS (
      SELECT order_id, order_id * 10 + line AS seed FROM orders, range(4) AS l(line) WHERE line < pick(order_id, 'lines', 4)
    ), priced AS (
      SELECT seed, order_id, product_id, pick(seed, 'quantity', CASE WHEN list_price < 50 THEN 12 ELSE 3 END) AS quantity,
        round(list_price * [1, 1, 1, 0.95, 0.9][pick(seed, 'discount', 5)], 2)::DECIMAL(10, 2) AS unit_price
      FROM lines JOIN products ON product_id = pick(seed, 'product', ${products.length})
    )
    SELECT (row_number() OVER (ORDER BY seed))::INTEGER AS order_line_id, order_id, product_id, quantity, unit_price,
      (quantity * unit_price)::DECIMAL(18, 2) AS revenue
    FROM priced ORDER BY seed`;
}
