import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test, vi } from 'vitest';
import { findCodex } from '../../host/codex/binary.ts';
import { isTooOld } from '../../host/codex/version.ts';
import { codex } from '../support/index.ts';
import { scratchFolder, scratchHost } from '../support/scratch.ts';

const name = process.platform === 'win32' ? 'codex.exe' : 'codex';
const system = { darwin: 'macos', win32: 'windows' }[process.platform] ?? 'linux';

function program(...folder) {
  const path = join(...folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, '', { mode: 0o755 });
  return path;
}

function emptyUserHome() {
  const home = scratchFolder();
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home);
  return home;
}

test('the setting comes first, then PATH, then the newest official extension', () => {
  const home = emptyUserHome();
  program(home, '.vscode/extensions/openai.chatgpt-26.9.1/bin', `${system}-x86_64`);
  const bundled = program(home, '.vscode-server/extensions/openai.chatgpt-26.10.0/bin', `${system}-x86_64`);
  const onPath = program(home, 'bin');
  const chosen = program(home, 'my tools');
  const env = { PATH: dirname(onPath) };

  expect(findCodex(scratchHost({ codexPath: chosen }, env))?.path).toBe(chosen);
  expect(findCodex(scratchHost({}, env))?.path).toBe(onPath);
  expect(findCodex(scratchHost())?.path).toBe(bundled);
});

test('a wrong setting is not papered over with another Codex', () => {
  const onPath = program(emptyUserHome(), 'bin');
  expect(findCodex(scratchHost({ codexPath: `${onPath}-typo` }, { PATH: dirname(onPath) }))).toBeNull();
});

test('a relative entry of PATH supplies no program', () => {
  const planted = program(emptyUserHome(), 'bin');
  expect(findCodex(scratchHost({}, { PATH: relative(process.cwd(), dirname(planted)) }))).toBeNull();
});

test('npm’s launcher leads to the native binary and its version', () => {
  expect(findCodex(scratchHost({ codexPath: codex.launcher }))).toEqual({
    path: codex.launcher,
    executable: codex.binary,
    version: codex.version,
  });
});

test('versions compare as numbers', () => {
  expect(['0.99.0', '0.130.0', '0.152.9'].map(isTooOld)).toEqual([true, true, true]);
  expect(['0.153.0', '0.177.4-alpha.2', '0.1000.0', '1.0.0', '0.0.0'].some(isTooOld)).toBe(false);
});
