import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { journalFolder, journalPath } from '../../host/journal/folder.ts';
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
