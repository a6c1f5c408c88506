// The fixture is a store and its journal as release 0.1.0 left them. Never rewrite it: add one for each new version.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Database } from '../../host/core/sqlite.ts';
import { choicesOf } from '../../host/journal/choices.ts';
import { dismissalsOf } from '../../host/journal/dismissals.ts';
import { makeHome } from '../support/index.ts';
import { scratchHost } from '../support/scratch.ts';

const fixtures = join(import.meta.dirname, '..', 'fixtures');
const thread = '01a06164-5340-7000-8000-000001357911';
const forgotten = 'Find the cause of a flaky test; do not add retries.';

test('a journal of version 1 opens whole', async () => {
  const home = await makeHome({ store: 'v1' });
  cpSync(join(fixtures, 'journal-1'), home.path, { recursive: true });
  // The history keeps 30 days, and the fixture grows older.
  const journal = new Database(join(home.path, 'codex-memories', 'journal.sqlite'));
  journal.exec(`update changes set at = ${Date.now() - 1000} + seq`);
  journal.close();

  const host = scratchHost({ home: home.path });
  expect(choicesOf(host).contribute.get(thread)).toMatchObject({ contributes: false, origin: 'user' });
  expect(choicesOf(host).use.get(thread)).toMatchObject({ use: false });
  expect(dismissalsOf(host)('not a secret')).toBe(true);
  expect((await home.json('rules')).rules).toMatchObject([{ kind: 'provider', provider: 'ollama' }]);
  expect((await home.json('history')).changes).toMatchObject([
    { id: 'a02adb10', kind: 'forget' },
    { id: 'ea4b4045', kind: 'remember' },
  ]);

  const summary = home.read('memory_summary.md');
  home.write('memory_summary.md', `${summary}- ${forgotten}\n`);
  await home.json('enforce');
  expect(home.read('memory_summary.md')).toBe(summary);

  for (const change of ['a02adb10', 'ea4b4045']) await home.json('undo', change, '--yes');
  for (const file of ['memory_summary.md', 'MEMORY.md', 'raw_memories.md']) {
    expect(home.read(file)).toBe(readFileSync(join(fixtures, 'v1-clean', file), 'utf8'));
  }
});
