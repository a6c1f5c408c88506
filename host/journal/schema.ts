const version1 = `
create table contribute_choices (
  thread_id text primary key,
  contributes integer not null,
  origin text not null,
  chosen_at integer not null,
  -- The identity of Codex's database in which the choice was last seen in force; null until then.
  database text
) without rowid;

create table use_choices (
  thread_id text primary key,
  use integer not null,
  chosen_at integer not null
) without rowid;

create table rules (
  id integer primary key autoincrement,
  -- A Condition, as JSON.
  condition text not null unique
);

create table changes (
  seq integer primary key,
  id text not null unique,
  kind text not null,
  at integer not null,
  subject text not null,
  -- 'pending' until every file is written, then as the protocol's Change.state.
  state text not null,
  -- JSON: all that it does beside editing files.
  effects text not null
) strict;

-- Each side names a row of contents, or is null where the file did not exist.
create table edits (
  change text not null,
  store text not null,
  file text not null,
  before text,
  after text,
  primary key (change, store, file)
) strict;

-- Keyed by the hash of the bytes as they were on disk. Scrubbing and erasing rewrite them under the same key.
create table contents (hash text primary key, deflated blob not null) strict;

-- Forgotten lines, as hashes. The wordings of one fact share the hash of the one that the user chose.
create table tombstones (hash text primary key, fact text not null) strict, without rowid;

-- Text that looks like a secret and that the user says is none.
create table dismissals (hash text primary key, at integer not null) without rowid;
`;

/** Step N takes a journal from version N to N + 1. A released step never changes: append another. */
export const migrations: readonly string[] = [version1];
