// What the code does on macOS and Windows, as far as that can be shown on any system.
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findCodex, requireCodex } from '../../host/codex/binary.ts';
import { codexDatabase } from '../../host/codex/databases.ts';
import { DatabaseFile } from '../../host/core/database-file.ts';
import { Database } from '../../host/core/sqlite.ts';
import { watcher } from '../../host/core/watcher.ts';
import { scratchFolder, scratchHost } from '../support/scratch.ts';

const system = vi.hoisted(() => ({ watchFailure: '' }));

// No event ever comes, as none does from FSEvents for a file that stays open.
vi.mock('node:fs', async (original) => {
  const { EventEmitter } = await import('node:events');
  const watch = () => {
    if (system.watchFailure) throw Object.assign(new Error('watch'), { code: system.watchFailure });
    return Object.assign(new EventEmitter(), { close() {} });
  };
  return { ...(await original<object>()), watch };
});

function pretendToBe(platform: string) {
  // The driver for Node 20 picks its binary by the platform.
  new Database(':memory:').close();
  const real = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: real }));
}

function write(path: string, text = '') {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { mode: 0o755 });
  return path;
}

test.each(['darwin', 'win32'])('on %s a commit is seen although its log stays open', async (platform) => {
  pretendToBe(platform);
  const host = scratchHost();
  const writer = new Database(write(join(host.home, 'state_5.sqlite')));
  host.onClose(() => writer.close());
  writer.exec('pragma journal_mode = wal; create table notes (text)');
  codexDatabase(host, join(host.home, 'state_5.sqlite'));
  watcher(host).start();
  const commit = () => (writer.exec('insert into notes values (1)'), host.revision('threads'));
  await expect.poll(commit).toBeGreaterThan(1);
});

test('on Windows an idle database is let go, so that Codex can rebuild it', () => {
  pretendToBe('win32');
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const path = write(join(scratchFolder(), 'state.sqlite'));
  const file = new DatabaseFile(path, () => new Database(path, { readOnly: true }));
  const first = file.connection();
  vi.advanceTimersByTime(1500);
  expect(file.connection()).toBe(first);
  vi.advanceTimersByTime(2000);
  expect(() => first.exec('select 1')).toThrow(/not open/);
  expect(file.connection()).not.toBe(first);
  file.close();
});

test('a closed database holds no lock, whichever driver is in use', () => {
  const path = join(scratchFolder(), 'locked.sqlite');
  const first = new Database(path);
  first.exec('pragma locking_mode = exclusive; create table notes (text); begin');
  first.run('insert into notes values (?)', 'never committed');
  first.close();
  const second = new Database(path, { busyTimeout: 0 });
  second.exec('begin exclusive; commit');
  expect(second.all('select * from notes')).toEqual([]);
  second.close();
});

test('a host that is out of watches looks by the clock until it gets some', async () => {
  const host = scratchHost();
  system.watchFailure = 'ENOSPC';
  watcher(host).add(host.home, 'store', { depth: 1 });
  watcher(host).start();
  expect(watcher(host).reliable).toBe(false);
  system.watchFailure = '';
  await expect.poll(() => [watcher(host).reliable, host.revision('store')]).toEqual([true, 1]);
});

test.each([
  ['npm', '"%_prog%"  "%dp0%\\lib\\@openai\\codex\\bin\\codex.js" %*'],
  ['pnpm', 'node  "%~dp0\\global\\codex\\bin\\codex.js" %*'],
])('the .cmd launcher of %s leads to the native program and its version', (_manager, script) => {
  const folder = scratchFolder();
  const scope = join(folder, 'lib/@openai');
  write(join(scope, 'codex/bin/codex.js'));
  mkdirSync(join(folder, 'global'));
  symlinkSync(join(scope, 'codex'), join(folder, 'global/codex'), 'junction');
  const native = join(scope, `codex-${process.platform}-${process.arch}`);
  write(join(native, 'package.json'), `{ "version": "0.130.0-${process.platform}-${process.arch}" }`);
  const program = write(
    join(native, 'vendor/target/codex', process.platform === 'win32' ? 'codex.exe' : 'codex'),
  );

  const codexPath = write(join(folder, 'codex.cmd'), `@ECHO off\r\n${script}\r\n`);
  expect(findCodex(scratchHost({ codexPath }))).toEqual({
    path: codexPath,
    executable: realpathSync.native(program),
    version: '0.130.0',
  });
});

test('a .cmd launcher that leads nowhere is never handed to a shell', () => {
  const codexPath = write(join(scratchFolder(), 'codex.cmd'), 'volta run %~n0 %*\r\n');
  expect(() => requireCodex(scratchHost({ codexPath }))).toThrow('Give the path of codex.exe');
});
