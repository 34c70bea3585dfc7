import type { Case, shops } from "./shops.ts";

const month = "date_trunc('month', d)::DATE";
const y2023 = "year(d) = 2023";
const y2024 = "year(d) = 2024";
const inMonth = (text: string) => `strftime(d, '%Y-%m') = '${text}'`;

/** More model-labelled questions, in looser wording. They were written after the grammar, to see how far it carries. */
// prettier-ignore
export const laterQuestions: Record<keyof typeof shops, Case[]> = {
  sample: [
    ["Can you tell me how much money we made in Q2 of 2024?", "¿Me puedes decir cuánto dinero hicimos en el segundo trimestre de 2024?", "Você pode me dizer quanto dinheiro fizemos no segundo trimestre de 2024?", `SELECT sum(v) FROM flat WHERE ${y2024} AND quarter(d) = 2`],
    ["Which sales channel performs best?", "¿Qué canal de venta funciona mejor?", "Qual canal de venda tem o melhor desempenho?", "SELECT channel FROM flat GROUP BY 1 ORDER BY sum(v) DESC LIMIT 1"],
    ["Give me a breakdown of last year's revenue by customer segment", "Dame un desglose de los ingresos del año pasado por segmento de cliente", "Me dê a quebra da receita do ano passado por segmento de cliente", `SELECT segment, sum(v) FROM flat WHERE ${y2024} GROUP BY 1`],
    ["What were the five worst-selling products in 2023?", "¿Cuáles fueron los cinco productos menos vendidos en 2023?", "Quais foram os cinco produtos que menos venderam em 2023?", `SELECT sum(quantity) FROM flat WHERE ${y2023} GROUP BY product ORDER BY 1 LIMIT 5`],
    ["How is revenue split across regions?", "¿Cómo se reparten los ingresos entre las regiones?", "Como a receita se divide entre as regiões?", "SELECT region, sum(v) FROM flat GROUP BY 1"],
    ["How many Kettles did we sell in 2024?", "¿Cuántas Kettle vendimos en 2024?", "Quantas Kettle vendemos em 2024?", `SELECT sum(quantity) FROM flat WHERE product = 'Kettle' AND ${y2024}`],
    ["Average number of orders per month in 2024", "Número promedio de pedidos por mes en 2024", "Número médio de pedidos por mês em 2024", `SELECT count(DISTINCT order_id) / 12 FROM flat WHERE ${y2024}`],
    ["Was revenue higher in 2024 than in 2023?", "¿Los ingresos fueron mayores en 2024 que en 2023?", "A receita foi maior em 2024 do que em 2023?", `SELECT sum(v) FILTER (${y2024}), sum(v) FILTER (${y2023}) FROM flat`],
    ["How much of our revenue comes from Europe?", "¿Cuánto de nuestros ingresos viene de Europa?", "Quanto da nossa receita vem da Europa?", "SELECT sum(v) FROM flat WHERE region = 'Europe'"],
    ["Who spent the most last quarter?", "¿Quién compró más el trimestre pasado?", "Quem mais comprou no último trimestre?", `SELECT customer FROM flat WHERE ${y2024} AND quarter(d) = 4 GROUP BY 1 ORDER BY sum(v) DESC LIMIT 1`],
    ["How many customers have more than 100 orders?", "¿Cuántos clientes tienen más de 100 pedidos?", "Quantos clientes têm mais de 100 pedidos?", "SELECT count(*) FROM (SELECT 1 FROM orders GROUP BY customer_id HAVING count(*) > 100)"],
    ["Where do most of our customers come from, by country?", "¿En qué país tenemos más clientes?", "Em qual país temos mais clientes?", "SELECT country FROM customers GROUP BY 1 QUALIFY rank() OVER (ORDER BY count(*) DESC) = 1"],
    ["Furniture revenue per quarter during 2024", "Ingresos de Furniture por trimestre durante 2024", "Receita de Furniture por trimestre durante 2024", `SELECT sum(v) FROM flat WHERE category = 'Furniture' AND ${y2024} GROUP BY quarter(d)`],
  ],
  sheet: [
    ["What's the total value of pending orders?", "¿Cuál es el valor total de los pedidos pendientes?", "Qual o valor total dos pedidos pendentes?", "SELECT sum(v) FROM flat WHERE Status = 'Pending'"],
    ["Which region generated the least revenue last year?", "¿Qué región facturó menos el año pasado?", "Qual região faturou menos no ano passado?", `SELECT Region FROM flat WHERE ${y2024} GROUP BY 1 ORDER BY sum(v) LIMIT 1`],
    ["Show Ana Ruiz's sales by month for 2024", "Ventas de Ana Ruiz por mes en 2024", "Vendas da Ana Ruiz mês a mês em 2024", `SELECT ${month}, sum(v) FROM flat WHERE "Sales Rep" = 'Ana Ruiz' AND ${y2024} GROUP BY 1`],
    ["North vs South revenue", "Ingresos del norte frente al sur", "Receita do norte versus sul", "SELECT Region, sum(v) FROM flat WHERE Region IN ('North', 'South') GROUP BY 1"],
    ["Which product sells best in the West?", "¿Qué producto se vende mejor en la región West?", "Qual produto vende melhor na região West?", "SELECT Product FROM flat WHERE Region = 'West' GROUP BY 1 ORDER BY sum(v) DESC LIMIT 1"],
    ["Number of orders by status", "Número de pedidos por estado", "Número de pedidos por status", `SELECT Status, count(DISTINCT "Order No") FROM flat GROUP BY 1`],
    ["By what percentage did sales change between 2023 and 2024?", "¿En qué porcentaje cambiaron las ventas entre 2023 y 2024?", "Em quantos por cento as vendas variaram entre 2023 e 2024?", `SELECT 100 * (sum(v) FILTER (${y2024}) / sum(v) FILTER (${y2023}) - 1) FROM flat`],
    ["Which regions were over budget in 2024?", "¿Qué regiones superaron el presupuesto en 2024?", "Quais regiões ficaram acima do orçamento em 2024?", `SELECT Region FROM (SELECT Region, sum(v) AS a FROM flat WHERE ${y2024} GROUP BY 1) LEFT JOIN (SELECT Region, sum("Budget (USD)") AS b FROM budget WHERE Month::VARCHAR LIKE '2024%' GROUP BY 1) USING (Region) WHERE a > coalesce(b, 0)`],
    ["Bottom 3 customers by total sales", "Los 3 peores clientes por ventas totales", "Os 3 piores clientes por total de vendas", `SELECT "Customer Name" FROM flat GROUP BY 1 ORDER BY sum(v) LIMIT 3`],
    ["When were sales highest, by quarter?", "¿Cuál fue el trimestre con mayores ventas?", "Qual foi o trimestre de maior faturamento?", "SELECT date_trunc('quarter', d)::DATE FROM flat GROUP BY 1 ORDER BY sum(v) DESC LIMIT 1"],
    ["I need the year-to-date revenue for each category", "Necesito los ingresos acumulados del año de cada categoría", "Preciso da receita acumulada no ano de cada categoria", `SELECT "Product Category", sum(v) FROM flat WHERE year(d) = 2025 GROUP BY 1`],
    ["What proportion of units sold are Laptops?", "¿Qué proporción de las unidades vendidas son Laptop?", "Que proporção das unidades vendidas é de Laptop?", "SELECT 100 * sum(Qty) FILTER (Product = 'Laptop') / sum(Qty) FROM flat"],
  ],
  spanish: [
    ["How are sales doing this month?", "¿Cómo van las ventas este mes?", "Como estão as vendas neste mês?", `SELECT sum(v) FROM flat WHERE ${inMonth("2025-03")}`],
    ["What's the most used payment method?", "¿Cuál es la forma de pago más utilizada?", "Qual é a forma de pagamento mais usada?", `SELECT "Forma de pago" FROM flat GROUP BY 1 ORDER BY count(*) DESC LIMIT 1`],
    ["Which seller had the highest sales in December?", "¿Qué vendedora tuvo las ventas más altas en diciembre?", "Qual vendedor teve as maiores vendas em dezembro?", `SELECT Vendedor FROM flat WHERE ${inMonth("2024-12")} GROUP BY 1 ORDER BY sum(v) DESC LIMIT 1`],
    ["Cash sales in 2024", "Ventas en efectivo en 2024", "Vendas em dinheiro em 2024", `SELECT sum(v) FROM flat WHERE "Forma de pago" = 'Efectivo' AND ${y2024}`],
    ["Revenue and cost by year", "Ingresos y costes por año", "Receita e custo por ano", `SELECT sum(v), sum("Coste (€)") FROM flat GROUP BY year(d)`],
    ["Which product is the most profitable?", "¿Qué artículo deja más beneficio?", "Qual produto dá mais lucro?", `SELECT "Artículo" FROM flat GROUP BY 1 ORDER BY sum(v) - sum("Coste (€)") DESC LIMIT 1`],
    ["Sort the stores from highest to lowest revenue", "Ordena las tiendas de mayor a menor facturación", "Ordene as lojas do maior para o menor faturamento", "SELECT Tienda, sum(v) FROM flat GROUP BY 1"],
    ["Average daily sales in February 2025", "Venta media diaria en febrero de 2025", "Média diária de vendas em fevereiro de 2025", `SELECT sum(v) / count(DISTINCT d) FROM flat WHERE ${inMonth("2025-02")}`],
    ["Sales everywhere except Madrid", "Ventas de todas las ciudades menos Madrid", "Vendas de todas as cidades exceto Madrid", "SELECT sum(v) FROM flat WHERE Ciudad <> 'Madrid'"],
    ["How much does each category contribute to total sales?", "¿Cuánto aporta cada categoría al total de ventas?", "Quanto cada categoria contribui para o total de vendas?", `SELECT "Categoría", sum(v) FROM flat GROUP BY 1`],
  ],
  portuguese: [
    ["How many orders came in through the Site last month?", "¿Cuántos pedidos llegaron por el canal Site el mes pasado?", "Quantos pedidos entraram pelo site no mês passado?", `SELECT count(*) FROM flat WHERE Canal = 'Site' AND ${inMonth("2025-02")}`],
    ["Revenue without cancelled orders", "Facturación sin contar los pedidos cancelados", "Faturamento desconsiderando os pedidos cancelados", `SELECT sum(v) FROM flat WHERE "Situação" <> 'Cancelado'`],
    ["Which state has the highest average order value?", "¿Qué estado tiene el ticket medio más alto?", "Qual estado tem o maior ticket médio?", "SELECT estado FROM flat GROUP BY 1 ORDER BY avg(v) DESC LIMIT 1"],
    ["Average shipping per channel", "Flete promedio por canal", "Frete médio por canal", `SELECT Canal, avg("Frete (R$)") FROM flat GROUP BY 1`],
    ["List the 5 largest orders", "Lista los 5 pedidos más grandes", "Liste os 5 maiores pedidos", "SELECT v FROM flat ORDER BY 1 DESC LIMIT 5"],
    ["How did the number of orders evolve in 2024?", "¿Cómo evolucionó el número de pedidos en 2024?", "Como evoluiu o número de pedidos em 2024?", `SELECT ${month}, count(*) FROM flat WHERE ${y2024} GROUP BY 1`],
    ["Customers who haven't bought anything in 2025", "Clientes que no han comprado en 2025", "Clientes que não compraram em 2025", "SELECT nome FROM clientes WHERE id_cliente NOT IN (SELECT id_cliente FROM flat WHERE year(d) = 2025)"],
    ["Percentage of customers in each state", "Porcentaje de clientes en cada estado", "Percentual de clientes em cada estado", "SELECT estado, 100 * count(*) / 60 FROM clientes GROUP BY 1"],
    ["January 2025 sales against January 2024", "Ventas de enero de 2025 respecto a enero de 2024", "Vendas de jan/2025 contra jan/2024", `SELECT sum(v) FILTER (${inMonth("2025-01")}), sum(v) FILTER (${inMonth("2024-01")}) FROM flat`],
    ["What day did we sell the most?", "¿Qué día vendimos más?", "Qual foi o dia em que mais vendemos?", "SELECT d FROM flat GROUP BY 1 ORDER BY sum(v) DESC LIMIT 1"],
  ],
};
