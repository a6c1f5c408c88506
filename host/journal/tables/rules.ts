export const rulesTables = `
create table rules (
  id integer primary key autoincrement,
  -- A Condition, as JSON.
  condition text not null unique
);
`;
