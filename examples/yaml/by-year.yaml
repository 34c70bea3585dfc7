engine: row_list
dataset:
  source: { csv: rainfall.csv, url: "https://example.org/rainfall" }
  derived:
    - { name: share, share_of: mm, within: year }
    - { name: growth, growth_of: mm, year: year, within: town }
    - { name: inches, expression: mm / 25.4, description: Rainfall in inches }
tool:
  name: by_year
  description: Each town's rainfall by year, with its share of that year's rain and its change on the year before.
  columns:
    - { column: town, label: Town }
    - { column: year, label: Year }
    - { column: inches, label: Inches, format: "{result:.1f}" }
    - { column: share, label: Share, format: "{result:.1f}%" }
    - { column: growth, label: Change, format: "{result:+.1f}%" }
  sort: { column: year, order: desc }
  filters:
    - { column: town, param: town, description: The town's name, label: "in {value}" }
