export const accessTables = `
  -- An application that may call Cifra. A bridge client has no token, and so no digest.
  CREATE TABLE clients (id TEXT PRIMARY KEY, token_digest TEXT UNIQUE, document TEXT NOT NULL)`;
