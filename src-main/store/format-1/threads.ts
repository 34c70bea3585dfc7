export const threadTables = `
  CREATE TABLE threads (
    uuid TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    created_by TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    deleted_at TEXT,
    -- A JSON list of the sources that anything in the thread was drawn from.
    source_ids TEXT NOT NULL DEFAULT '[]',
    smartbook_uuid TEXT REFERENCES smartbooks (uuid) ON DELETE SET NULL
  );
  CREATE INDEX threads_by_time ON threads (updated_at);

  CREATE TABLE requests (
    uuid TEXT PRIMARY KEY,
    thread_uuid TEXT NOT NULL REFERENCES threads (uuid) ON DELETE CASCADE,
    status TEXT NOT NULL,
    document TEXT NOT NULL
  );
  CREATE INDEX requests_by_thread ON requests (thread_uuid);
  CREATE INDEX unfinished_requests ON requests (status) WHERE status = 'processing';

  -- A cell belongs to a thread or to a Smartbook: that is its container.
  CREATE TABLE cells (
    uuid TEXT PRIMARY KEY,
    container_uuid TEXT NOT NULL,
    request_uuid TEXT,
    name TEXT NOT NULL COLLATE NOCASE,
    -- The id of the file in dataframes/ that holds the cell's result, if it is too large for the document.
    frame_file TEXT,
    document TEXT NOT NULL,
    UNIQUE (container_uuid, name)
  );
  CREATE INDEX cells_by_request ON cells (request_uuid);
  CREATE INDEX cells_by_file ON cells (frame_file) WHERE frame_file IS NOT NULL`;
