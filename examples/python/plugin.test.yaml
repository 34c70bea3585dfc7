# Run these with `cifra plugin test`.
- tool: loans_by_genre
  arguments: { year: 2024 }
  text: Fiction leads, with 1,350 loans.
  table: [[Genre, Loans], [Fiction, 1350], [History, 400], [Poetry, 120]]
- tool: loans_by_genre
  arguments: { year: 1900 }
  text: no records
