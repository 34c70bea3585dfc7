# Run these with `cifra plugin test`.
- tool: savings
  arguments: { deposit: 1000, rate: 10, years: 2 }
  text: the balance is 1210.00
  table: [[Year, Balance], [1, "1100.00"], [2, "1210.00"]]
- tool: savings
  arguments: { deposit: 1000, rate: 10, years: 0 }
  error: years
