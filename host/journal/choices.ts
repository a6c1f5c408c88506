import { type Host, perHost } from '../core/host.ts';
import { Memo } from '../core/memo.ts';
import type { Database } from '../core/sqlite.ts';
import type { ChoiceOrigin } from '../protocol/threads.ts';
import { journal } from './journal.ts';

export interface ContributeChoice {
  contributes: boolean;
  origin: ChoiceOrigin;
  chosenAt: number;
  /** The identity of Codex's database in which it was last seen in force; null until then. */
  database: string | null;
}

export interface UseChoice {
  use: boolean;
  chosenAt: number;
}

/** By thread id. */
export interface Choices {
  contribute: ReadonlyMap<string, ContributeChoice>;
  use: ReadonlyMap<string, UseChoice>;
}

type Stored<Choice> = { threadId: string } & {
  [Key in keyof Choice]: Choice[Key] extends boolean ? number : Choice[Key];
};

const cache = perHost(() => new Memo<Choices>());

export function choicesOf(host: Host): Choices {
  return cache(host).get(
    journal(host).version(),
    () => journal(host).read(readChoices) ?? { contribute: new Map(), use: new Map() },
  );
}

/** In one transaction. `null` removes a thread's choice. */
export function recordContribute(host: Host, choices: [threadId: string, ContributeChoice | null][]): void {
  if (choices.length === 0) return;
  journal(host).write((database) => {
    for (const [threadId, choice] of choices) {
      database.run('delete from contribute_choices where thread_id = ?', threadId);
      if (!choice) continue;
      database.run(
        'insert into contribute_choices values (?, ?, ?, ?, ?)',
        threadId,
        Number(choice.contributes),
        choice.origin,
        choice.chosenAt,
        choice.database,
      );
    }
  });
}

/** `null` removes the choice. */
export function recordUse(host: Host, threadId: string, use: boolean | null): void {
  journal(host).write((database) =>
    use === null
      ? database.run('delete from use_choices where thread_id = ?', threadId)
      : database.run(
          'insert or replace into use_choices values (?, ?, ?)',
          threadId,
          Number(use),
          Date.now(),
        ),
  );
}

function readChoices(database: Database): Choices {
  const contribute = database.all<Stored<ContributeChoice>>(
    'select thread_id as threadId, contributes, origin, chosen_at as chosenAt, database from contribute_choices',
  );
  const use = database.all<Stored<UseChoice>>(
    'select thread_id as threadId, use, chosen_at as chosenAt from use_choices',
  );
  return {
    contribute: new Map(
      contribute.map(({ threadId, ...row }) => [threadId, { ...row, contributes: row.contributes === 1 }]),
    ),
    use: new Map(use.map(({ threadId, ...row }) => [threadId, { ...row, use: row.use === 1 }])),
  };
}
