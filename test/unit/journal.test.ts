import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { choicesOf, recordContribute, recordUse } from '../../host/journal/choices.ts';
import { createJournalFolder, journalFolder, journalPath } from '../../host/journal/folder.ts';
import { journal } from '../../host/journal/journal.ts';
import { takeTurn } from '../../host/journal/turn.ts';
import { scratchHost } from '../support/scratch.ts';

const note = (host, text) =>
  journal(host).write((database) => {
    database.exec('create table if not exists notes (text)');
    database.run('insert into notes values (?)', text);
  });
const notes = (host) =>
  journal(host).read((database) => database.all('select text from notes').map((row) => row.text));

test('reading creates nothing; the first write creates a private, versioned journal', () => {
  const host = scratchHost();
  expect(notes(host)).toBeUndefined();
  expect(existsSync(host.home)).toBe(false);

  note(host, 'one');
  expect(journal(host).read((database) => database.pragma('user_version'))).toBe(1);
  if (process.platform !== 'win32') {
    expect(statSync(journalFolder(host)).mode & 0o777).toBe(0o700);
    expect(statSync(journalPath(host)).mode & 0o777).toBe(0o600);
  }
});

test('a failed write leaves nothing, nested writes included', () => {
  const host = scratchHost();
  note(host, 'kept');
  const failing = () =>
    journal(host).write(() => {
      note(host, 'lost');
      throw new Error('stop');
    });
  expect(failing).toThrow('stop');
  expect(notes(host)).toEqual(['kept']);
});

test('deleted text is gone from the file', () => {
  const host = scratchHost();
  note(host, 'a phrase to erase');
  journal(host).write((database) => database.exec('delete from notes'));
  expect(readFileSync(journalPath(host)).includes('a phrase to erase')).toBe(false);
});

test('a damaged journal is set aside whole, and the user is told', () => {
  const host = scratchHost();
  const damaged = 'not a database '.repeat(100);
  mkdirSync(journalFolder(host), { recursive: true });
  writeFileSync(journalPath(host), damaged);
  const notices = [];
  host.events.on('notice', (notice) => notices.push(notice));

  note(host, 'new');
  const aside = readdirSync(journalFolder(host)).filter((name) => name.includes('damaged'));
  expect(notices).toEqual([{ code: 'journal-set-aside', path: join(journalFolder(host), aside[0]) }]);
  expect(readFileSync(notices[0].path, 'utf8')).toBe(damaged);
  expect(notes(host)).toEqual(['new']);
});

test('a journal of a later release is refused and left alone', async () => {
  const later = scratchHost();
  journal(later).write((database) => database.exec('pragma user_version = 99'));
  await later.close();
  const before = readFileSync(journalPath(later));

  expect(() => note(scratchHost({ home: later.home }), 'x')).toThrow(/newer Codex Memories/);
  expect(readFileSync(journalPath(later))).toEqual(before);
});

test('hosts and requests take turns, and work that has the turn keeps it', async () => {
  const first = scratchHost();
  const hosts = [first, first, scratchHost({ home: first.home }), scratchHost({ home: first.home })];
  let counter = 0;
  const increment = async (host) => {
    const read = counter;
    await takeTurn(host, () => sleep(5));
    counter = read + 1;
  };
  await Promise.all([...hosts, ...hosts].map((host) => takeTurn(host, () => increment(host))));
  expect(counter).toBe(8);
});

test('a wait for the turn can be cancelled', async () => {
  const host = scratchHost();
  const other = scratchHost({ home: host.home });
  await takeTurn(host, async () => {
    await expect(takeTurn(other, () => 'ran', AbortSignal.timeout(30))).rejects.toThrow(/aborted/);
  });
});

test('damage anywhere in the journal never costs the next write, nor its own bytes', async () => {
  const sound = scratchHost();
  const threads = Array.from({ length: 200 }, (_, index) => `thread-${index}`.padEnd(36));
  for (const id of threads.slice(0, 3)) recordUse(sound, id, false);
  const choice = { contributes: false, origin: 'user', chosenAt: 1, database: null } as const;
  recordContribute(
    sound,
    threads.map((id) => [id, choice]),
  );
  const bytes = readFileSync(journalPath(sound));
  const pages = fc.nat(bytes.length / 4096 - 1);

  const property = fc.asyncProperty(pages, fc.constantFrom(0, 0xab, 'cut'), async (page, how) => {
    const host = scratchHost();
    const at = page * 4096;
    const damaged = how === 'cut' ? bytes.subarray(0, at + 100) : Buffer.from(bytes).fill(how, at, at + 4096);
    writeFileSync(join(createJournalFolder(host), 'journal.sqlite'), damaged);
    const notices = [];
    host.events.on('notice', (notice) => notices.push(notice));
    const { contribute, use } = choicesOf(host);
    if (notices.length === 0) expect([contribute.size, use.size]).toEqual([200, 3]);
    else expect(readFileSync(notices[0].path).equals(damaged)).toBe(true);
    // One bad page is in one table at most, unless it describes them all.
    if (how !== 'cut' && page > 0) expect(contribute.size + use.size).toBeGreaterThan(0);
    recordUse(host, 'new', true);
    expect(choicesOf(host).use.has('new')).toBe(true);
    await host.close();
  });
  await fc.assert(property, { numRuns: 40 });
});

test('a journal that a later release moves on while it is open takes no more writes', () => {
  const host = scratchHost();
  note(host, 'one');
  journal(scratchHost({ home: host.home })).write((database) => database.exec('pragma user_version = 99'));
  expect(() => note(host, 'two')).toThrow(/newer Codex Memories/);
});

test('a lock file that something has written to still gives turns', async () => {
  const host = scratchHost();
  writeFileSync(join(createJournalFolder(host), 'turn.lock'), 'not a database '.repeat(100));
  expect(await takeTurn(host, () => 'ran')).toBe('ran');
});
