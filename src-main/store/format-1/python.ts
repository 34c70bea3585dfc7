export const pythonTables = `
  -- The SHA-256 of each piece of code that the user wrote or allowed, for machines with no sandbox.
  CREATE TABLE approved_code (digest TEXT PRIMARY KEY)`;
