engine: aggregate
dataset:
  source: { csv: rainfall.csv, url: "https://example.org/rainfall" }
tool:
  name: total
  description: Total rainfall, for a town or a span of years.
  column: mm
  format: "{result:,.1f} mm"
  filters:
    - { column: town, param: town, description: The town's name, label: "in {value}" }
    - { column: year, param: year, type: int_range, description: The year }
  response: "Rain {filter_label}: {result}."
