export const choicesTables = `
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
`;
