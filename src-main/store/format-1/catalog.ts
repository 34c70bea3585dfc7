export const catalogTables = `
  -- By the source's id, so that an entry outlives every new reading of its data.
  CREATE TABLE glossary_tables (
    source_id TEXT NOT NULL,
    table_name TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (source_id, table_name)
  );

  -- What the search model made of a table's names, by the hash of the model and the text.
  CREATE TABLE table_vectors (key TEXT PRIMARY KEY, vector BLOB NOT NULL);

  -- The fiscal year and the house rules, in one row.
  CREATE TABLE glossary_conventions (id INTEGER PRIMARY KEY CHECK (id = 1), document TEXT NOT NULL)`;
