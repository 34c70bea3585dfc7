export const pluginTables = `
  CREATE TABLE plugins (name TEXT PRIMARY KEY, document TEXT NOT NULL)`;
