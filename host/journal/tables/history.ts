export const historyTables = `
  CREATE TABLE changes (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    at INTEGER NOT NULL,
    subject TEXT NOT NULL,
    -- 'pending' until every file is written, then as the protocol's Change.state.
    state TEXT NOT NULL,
    -- JSON: all that it does beside editing files.
    effects TEXT NOT NULL
  ) STRICT;

  -- Each side names a row of contents, or is null where the file did not exist.
  CREATE TABLE edits (
    change TEXT NOT NULL,
    store TEXT NOT NULL,
    file TEXT NOT NULL,
    before TEXT,
    after TEXT,
    PRIMARY KEY (change, store, file)
  ) STRICT;

  -- Keyed by the hash of the bytes as they were on disk. Scrubbing and erasing rewrite them under the same key.
  CREATE TABLE contents (hash TEXT PRIMARY KEY, deflated BLOB NOT NULL) STRICT;

  -- Forgotten lines, as hashes. The wordings of one fact share the hash of the one that the user chose.
  CREATE TABLE tombstones (hash TEXT PRIMARY KEY, fact TEXT NOT NULL) STRICT, WITHOUT ROWID;
`;
