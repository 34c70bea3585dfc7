export const analystTables = `
  CREATE TABLE model_records (
    request_uuid TEXT NOT NULL REFERENCES requests (uuid) ON DELETE CASCADE,
    model TEXT NOT NULL,
    sent_at TEXT NOT NULL,
    -- The body of the call, gzipped.
    body BLOB NOT NULL
  );
  CREATE INDEX model_records_by_request ON model_records (request_uuid);

  -- Questions whose answer the user confirmed. The key is the question's words, folded.
  CREATE TABLE verified_queries (key TEXT PRIMARY KEY, document TEXT NOT NULL)`;
