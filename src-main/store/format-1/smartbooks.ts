export const smartbookTables = `
  CREATE TABLE smartbooks (uuid TEXT PRIMARY KEY, title TEXT NOT NULL, updated_at TEXT NOT NULL)`;
