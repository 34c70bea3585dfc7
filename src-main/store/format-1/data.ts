export const dataTables = `
  CREATE TABLE sources (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, document TEXT NOT NULL);

  -- What was computed from one version of a source, such as a table's profile. It can always be computed again.
  CREATE TABLE catalog_facts (
    source_version TEXT NOT NULL,
    key TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (source_version, key)
  )`;
