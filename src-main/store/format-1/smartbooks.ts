export const smartbookTables = `
  CREATE TABLE smartbooks (
    uuid TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    trashed_at TEXT,
    -- The thread that holds questions asked inside the Smartbook.
    ask_thread_uuid TEXT UNIQUE,
    document TEXT NOT NULL
  );

  CREATE TABLE smartbook_versions (
    id INTEGER PRIMARY KEY,
    smartbook_uuid TEXT NOT NULL REFERENCES smartbooks (uuid) ON DELETE CASCADE,
    saved_at TEXT NOT NULL,
    document TEXT NOT NULL
  );
  CREATE INDEX versions_by_smartbook ON smartbook_versions (smartbook_uuid);

  -- Requests of an ask thread that have been accepted or discarded.
  CREATE TABLE settled_asks (
    request_uuid TEXT PRIMARY KEY,
    smartbook_uuid TEXT NOT NULL REFERENCES smartbooks (uuid) ON DELETE CASCADE
  );

  -- A publication's results are cells whose container is its uuid, which is new for each version.
  CREATE TABLE publications (
    uuid TEXT PRIMARY KEY,
    smartbook_uuid TEXT NOT NULL REFERENCES smartbooks (uuid) ON DELETE CASCADE,
    address TEXT NOT NULL UNIQUE,
    document TEXT NOT NULL
  );

  CREATE TABLE schedules (
    smartbook_uuid TEXT PRIMARY KEY REFERENCES smartbooks (uuid) ON DELETE CASCADE,
    document TEXT NOT NULL
  )`;
