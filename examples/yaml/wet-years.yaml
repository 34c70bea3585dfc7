engine: sql
dataset:
  source: { csv: rainfall.csv, url: "https://example.org/rainfall" }
tool:
  name: wet_years
  description: How many years each town had at least some amount of rain.
  parameters:
    - { name: at_least, type: float, default: 1000, description: The amount in millimetres }
  sql: SELECT town, count(*) AS years FROM data WHERE mm >= $at_least GROUP BY town ORDER BY years DESC, town
