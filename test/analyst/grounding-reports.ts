import type { Language } from "../../src-main/shared/language.ts";

type Sentences = Partial<Record<Language, string[]>>;

export interface Report {
  question: string;
  queries: string[];
  truths: Sentences;
  lies: Sentences;
}

export const ledger = `customer,channel,day,amount,items
Acme Corp,Online,2024-01-15,18250.40,120
Acme Corp,Retail,2024-02-10,29960.10,45
Borealis S.A.,Online,2024-02-21,31475.25,210
Casa Lima,Online,2024-03-03,9120.00,64
Casa Lima,Retail,2024-03-28,3305.80,18
Delta 3 Ltd.,Retail,2024-01-09,5480.65,33
Acme Corp,Online,2023-03-12,41000.00,77
Borealis S.A.,Retail,2023-02-02,36780.00,91
`;

const thisYear = "day >= '2024-01-01' AND day < '2024-04-01'";

/** Results as a model would query them, and what it might say of each. The sentences are model-labelled. */
export const reports: Report[] = [
  {
    question: "Who were our top 3 customers in Q1 2024?",
    queries: [
      `SELECT customer, sum(amount) AS revenue, count(*) AS orders, round(100 * sum(amount) / sum(sum(amount)) OVER (), 1) AS pct_of_total,
         sum(sum(amount)) OVER () AS grand_total FROM ledger WHERE ${thisYear} GROUP BY 1 ORDER BY 2 DESC`,
    ],
    truths: {
      en: [
        "**Acme Corp** was your top customer in Q1 2024, with **$48,210.50** in revenue (49.4% of the total).",
        "1. **Acme Corp** — $48,210.50 (2 orders)",
        "| 2 | Borealis S.A. | $31,475.25 | 32.3% |",
        "Acme Corp ranks #1 with $48.2K.",
        "Borealis S.A. came in 2nd at ~$31.5k, followed by Casa Lima at $12.4k.",
        "Acme leads with 48,210.50, followed by Borealis (31,475.25) and Casa Lima (12,425.80).",
        "Acme Corp accounts for nearly half of revenue.",
        "Acme Corp brought in just over $48,000.",
        "Borealis S.A. brought in more than $30,000.",
        "Total revenue for January–March 2024 was $97,592.20 across 4 customers.",
        "Here are your top 3 customers by revenue (Jan 1 – Mar 31, 2024):",
        "Delta 3 Ltd. contributed the least, at $5,480.65.",
        "Borealis S.A. placed one order worth $31,475.25.",
        "The two largest customers are Acme Corp and Borealis S.A.",
        "Acme Corp and Borealis S.A. made $48,210.50 and $31,475.25, respectively.",
        "Your 2024 revenue so far is $97.6K.",
        "Note: this covers the period 01/01/2024 to 03/31/2024.",
        "Let me know if you'd like me to double-check any of these.",
        "{{t[1].customer}} follows with {{t[1].revenue}} ({{t[1].pct_of_total}}%).",
      ],
      es: [
        "**Acme Corp** lidera con 48.210,50 €, el 49,4 % del total.",
        "Le siguen Borealis S.A. (31.475,25) y Casa Lima (12.425,80).",
        "Los tres principales clientes del primer trimestre de 2024 fueron Acme Corp, Borealis S.A. y Casa Lima.",
        "Borealis S.A. aporta casi un tercio de los ingresos.",
        "Casa Lima ocupa el 3.er puesto, con unos 12.400 €.",
        "Acme Corp facturó más de 48 mil euros en dos pedidos.",
        "El periodo va del 1 de enero al 31 de marzo de 2024.",
      ],
      pt: [
        "A **Acme Corp** lidera com R$ 48.210,50, ou 49,4% do total.",
        "Em 2º lugar vem a Borealis S.A., com R$ 31,5 mil.",
        "A Casa Lima fez dois pedidos, somando R$ 12.425,80.",
        "A receita total no 1º trimestre de 2024 foi de R$ 97.592,20.",
        "Um dos destaques é a Acme Corp, com quase metade da receita.",
        "Os dados vão de 01/01/2024 a 31/03/2024.",
      ],
    },
    lies: {
      en: [
        "Acme Corp made $31,475.25 and Borealis S.A. made $48,210.50.",
        "Casa Lima made $48,210.50, well behind Acme Corp.",
        "Borealis made $48,210.50.",
        "Acme Corp and Borealis S.A. together made $79,685.75.",
        "The top three account for 94.4% of revenue.",
        "Acme Corp is 1.5x larger than Borealis S.A.",
        "Acme Corp made 2x as much as Borealis S.A.",
        "Acme Corp's average order was $24,105.",
        "Acme Corp placed 3 orders.",
        "Acme Corp made $3.",
        "Casa Lima placed 4 orders.",
        "Acme Corp made more than $50,000.",
        "Borealis S.A. made less than $30,000.",
        "Acme Corp made $49.40.",
        "Acme Corp has 2% of revenue.",
        "Casa Lima made {{t[0].revenue}}.",
        "Acme Corp's revenue is in the six figures.",
        "Casa Lima ranks #1.",
        "Acme Corp made $2024.",
        "Nine out of ten orders came from Acme Corp.",
      ],
      es: [
        "Acme Corp facturó 48,2 millones.",
        "Borealis S.A. tiene el 49,4 % y Acme Corp el 32,3 %.",
        "Casa Lima hizo una veintena de pedidos.",
        "Acme Corp facturó un millón.",
        "Casa Lima vendió un centenar de piezas.",
        "Acme Corp hizo un par de cientos de pedidos.",
      ],
      pt: [
        "A Acme Corp faturou R$ 48,2 mi.",
        "A Casa Lima fez uma dezena de pedidos.",
        "A Casa Lima faturou R$ 31.475,25.",
        "A Borealis S.A. responde por dois terços da receita.",
        "A Acme Corp tem meia dúzia de pedidos.",
      ],
    },
  },
  {
    question: "How did revenue develop month by month?",
    queries: [
      `WITH m AS (SELECT date_trunc('month', day)::DATE AS month, sum(amount) AS revenue FROM ledger WHERE ${thisYear} GROUP BY 1)
       SELECT *, revenue - lag(revenue) OVER (ORDER BY month) AS difference,
         round((revenue / lag(revenue) OVER (ORDER BY month) - 1) * 100.0, 1) AS mom_growth FROM m ORDER BY 1`,
    ],
    truths: {
      en: [
        "Revenue peaked in February 2024 at $61,435.35.",
        "Revenue rose from $23,731 in January to $61,435 in February (+158.9%).",
        "March saw a 79.8% decline, to $12,425.80.",
        "- **Feb 2024:** $61.4K (▲ 158.9% MoM)",
        "Revenue fell by about $49,000 between February and March.",
        "After growing 159% in February, revenue dropped roughly 80% in March.",
        "Over the 3 months, January opened at 23,731.05.",
        "February was the best of the three months.",
        "March was $49,009.55 below February.",
        "2024-02 was the strongest month, at 61,435.35.",
      ],
      es: [
        "Febrero fue el mejor mes, con 61.435,35 €.",
        "En marzo los ingresos bajaron un 79,8 %, hasta 12.425,80 €.",
        "Los ingresos pasaron de 23.731,05 en enero a 61.435,35 en febrero.",
      ],
      pt: [
        "Em fevereiro de 2024 a receita cresceu 158,9%.",
        "Março teve queda de 79,8%, fechando em R$ 12,4 mil.",
        "Em fev/2024 a receita foi de R$ 61.435,35.",
      ],
    },
    lies: {
      en: [
        "Revenue peaked in March at $61,435.35.",
        "January revenue was $12,425.80.",
        "Revenue fell 158.9% in February.",
        "Revenue grew 79.8% in March.",
        "Revenue averaged $32,531 a month.",
        "April should reach $15,000.",
        "Revenue was $61,435.35 in February 2022.",
        "Revenue rose by 1,589 basis points.",
      ],
      es: ["En enero los ingresos fueron 61.435,35 €.", "En febrero los ingresos cayeron un 158,9 %."],
      pt: ["Em março a receita foi de R$ 23.731,05.", "A receita triplicou em março."],
    },
  },
  {
    question: "Compare the years, and tell me whether growth was above 40%",
    queries: [
      "SELECT year(day) AS year, sum(amount) AS revenue, avg(amount) AS avg_order, sum(items) AS items FROM ledger GROUP BY 1 ORDER BY 1",
      `SELECT sum(amount) FILTER (year(day) = 2024) / sum(amount) FILTER (year(day) = 2023) - 1 AS growth,
         avg(CASE WHEN channel = 'Online' THEN 1.0 ELSE 0 END) AS online_share FROM ledger`,
    ],
    truths: {
      en: [
        "Revenue grew 25.5% year over year, from $77,780 in 2023 to $97,592 in 2024.",
        "That is below the 40% you asked about.",
        "2024 revenue was $97,592.20, versus $77,780.00 for 2023.",
        "The average order was $16,265.37 in 2024.",
        "You sold 490 items in 2024, up from 168 the year before.",
        "Half of all orders were placed online.",
        "Compared with 2023, revenue is up by about a quarter.",
        "Growth was {{t_2[0].growth}}.",
      ],
      es: ["En 2024 los ingresos crecieron un 25,5 % respecto a 2023.", "En 2023 se vendieron 168 artículos."],
      pt: ["A receita de 2024 foi de R$ 97,6 mil, contra R$ 77,8 mil em 2023.", "Metade dos pedidos foi feita online."],
    },
    lies: {
      en: [
        "Revenue in 2023 was $97,592.20.",
        "We sold 2,024 items.",
        "Revenue grew {{t_2[0].growth}}%.",
        "Revenue grew 0.25%.",
        "Revenue fell 25.5%.",
        "Revenue grew 40%.",
        "Revenue doubled.",
      ],
      es: ["En 2024 se vendieron 168 artículos."],
      pt: ["A receita caiu 25,5%."],
    },
  },
  {
    question: "Break down sales by channel and year for orders over 5,000",
    queries: [
      `SELECT channel, year(day) AS year, sum(amount) AS sales, count(*) AS orders, max(amount) AS largest,
         round(100 * sum(amount) / sum(sum(amount)) OVER (PARTITION BY year(day)), 1) AS share_pct
       FROM ledger WHERE amount > 5000 GROUP BY channel, year(day) ORDER BY sales DESC`,
    ],
    truths: {
      en: [
        "Online was the bigger channel in both years: $58,845.65 in 2024 and $41,000 in 2023.",
        "In 2024, Online brought in $58.8K from 3 orders, while Retail brought in $35.4K from 2.",
        "Retail slipped from $36,780 (2023) to $35,441 (2024).",
        "Online's share rose from 52.7% to 62.4%.",
        "Online grew to $58,846 in 2024 from $41,000.",
        "For orders over $5,000, Online leads with $58,845.65.",
        "- Online: $41,000.00 (2023) → $58,845.65 (2024)",
        "| Retail | 2024 | 35,440.75 | 2 | 37.6% |",
        "The largest Retail order in 2024 was $29,960.10, compared with $31,475.25 for Online.",
        "2024: Online $58,846; Retail $35,441.",
        "At $58.8K, Online 2024 is the largest segment.",
        "Online outsold Retail in 2024, $58,846 to $35,441.",
        "Retail had a single order in 2023, worth $36,780.",
        "Online sales were {{t[0].sales}} in {{t[0].year}}, against {{t[1].sales}} a year earlier.",
        "Both channels had one order each in 2023.",
        "Retail's share fell to 37.6% in 2024.",
      ],
      es: [
        "En 2024, Online vendió 58.845,65 € y Retail, 35.440,75 €.",
        "Online pasó de 41.000 € en 2023 a 58.845,65 € en 2024.",
        "Retail representa el 37,6 % de las ventas de 2024, frente al 47,3 % de 2023.",
        "Solo se incluyen pedidos de más de 5.000 €.",
      ],
      pt: [
        "O canal Online vendeu R$ 58.845,65 em 2024, ante R$ 41.000,00 em 2023.",
        "Já o Retail caiu de R$ 36,8 mil para R$ 35,4 mil.",
        "Em 2024 foram três pedidos Online e dois no Retail.",
        "A participação do Online chegou a 62,4%.",
      ],
    },
    lies: {
      en: [
        "Online brought in $58,845.65 in 2023.",
        "In 2024, Online brought in $35.4K, while Retail brought in $58.8K.",
        "Online grew 43.5%.",
        "Retail averaged $5,000 per order.",
        "| Retail | 2024 | 58,845.65 | 3 |",
        "Online had 4 orders.",
        "Online added $17,846.",
        "Retail holds 62.4% of sales.",
        "Sales totalled $172K.",
        "Online rose from $58,846 in 2023 to $41,000 in 2024.",
        "Retail sales were {{t[0].sales}}.",
      ],
      es: ["En 2023, Retail vendió 35.440,75 €.", "Online vendió el doble que Retail.", "Hubo siete pedidos."],
      pt: ["O Retail teve três pedidos em 2024.", "O Online vendeu mais de R$ 60 mil.", "O Online cresceu 9,7 p.p."],
    },
  },
];
