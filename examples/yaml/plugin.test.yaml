# Run these with `cifra plugin test`.
- tool: total
  arguments: { town: alba, year_from: 2022, year_to: 2024 }
  text: 2,700.0 mm
- tool: by_year
  arguments: { town: Alba }
  table:
    - [Town, Year, Inches, Share, Change]
    - [Alba, "2024", "35.4", 30.0%, -10.0%]
    - [Alba, "2023", "39.4", 40.0%, +25.0%]
    - [Alba, "2022", "31.5", 33.3%, ""]
- tool: wet_years
  table: [[town, years], [Cerro, 3], [Alba, 1]]
