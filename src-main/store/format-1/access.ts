export const accessTables = `
  -- An application that may call Cifra. Only one with a token of its own has a digest.
  CREATE TABLE clients (id TEXT PRIMARY KEY, token_digest TEXT UNIQUE, document TEXT NOT NULL);

  -- OAuth's registrations, grants and tokens. Each is found by the digest of its id, since a token's id is the token.
  CREATE TABLE oauth_records (
    model TEXT NOT NULL,
    digest TEXT NOT NULL,
    client_id TEXT REFERENCES clients (id) ON DELETE CASCADE,
    expires_at_seconds INTEGER,
    document TEXT NOT NULL,
    PRIMARY KEY (model, digest)
  );
  CREATE INDEX oauth_records_by_client ON oauth_records (client_id);

  CREATE TABLE activity (id INTEGER PRIMARY KEY, client TEXT NOT NULL, document TEXT NOT NULL)`;
