export const dismissalsTables = `
  -- Text that looks like a secret and that the user says is none.
  create table dismissals (
    hash text primary key,
    at integer not null
  ) without rowid;
`;
