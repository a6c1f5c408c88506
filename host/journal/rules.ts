import type { Host } from '../core/host.ts';
import type { Condition, Rule } from '../protocol/rules.ts';
import { journal } from './journal.ts';

export function rulesOf(host: Host): Rule[] {
  const rows = journal(host).read((database) =>
    database.all<{ id: number; condition: string }>('select id, condition from rules order by id'),
  );
  return (rows ?? []).map(({ id, condition }) => ({ id, ...(JSON.parse(condition) as Condition) }));
}

/** A rule that is there already stays as it is, and one on length replaces another. */
export function storeRule(host: Host, condition: Condition): void {
  const json = JSON.stringify(condition);
  journal(host).write((database) => {
    if (condition.kind === 'short') {
      database.run("delete from rules where condition ->> 'kind' = 'short' and condition <> ?", json);
    }
    database.run('insert or ignore into rules (condition) values (?)', json);
  });
}

export function deleteRule(host: Host, id: number): void {
  journal(host).write((database) => database.run('delete from rules where id = ?', id));
}
