import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';
import { inTerminal } from '../support/terminal-ui.ts';

test('a question that is left with Ctrl+C or Ctrl+D is a failure, and a full-width yes is a yes', async () => {
  const home = await makeHome();
  await home.json('remember', 'Use tabs.');
  const answer = async (...keys: string[]) => {
    const terminal = inTerminal(home, 'undo');
    await terminal.shows(/\[y\/N\]/);
    terminal.press(...keys);
    await terminal.shows(/Exit code/);
    return terminal.screen;
  };
  for (const key of ['C-c', 'C-d']) expect(await answer(key)).toMatch(/^Cancelled\.\nExit code 1/m);
  expect(home.read('memory_summary.md')).toContain('Use tabs.');
  expect(await answer('ｙ', 'Enter')).toMatch(/Undid[^]*Exit code 0/);
});

test('an export is private and takes the place of no pipe, and import takes a --yes that it does not offer', async () => {
  const [home, other] = await Promise.all([makeHome(), makeHome()]);
  await home.json('remember', 'Use tabs.');
  const [file, pipe] = [join(home.root, 'memories.zip'), join(home.root, 'pipe')];
  execFileSync('mkfifo', [pipe]);
  expect((await home.cli('--json', 'export', pipe, '--force')).json.error.code).toBe('file-not-replaceable');
  expect(statSync(pipe).isFIFO()).toBe(true);
  await home.json('export', file);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  expect((await other.cli('help', 'import')).stdout).toMatch(/^(?![^]*--yes)[^]*--wait/);
  expect((await other.json('import', file, '--yes')).change.kind).toBe('import');
});

test('a text that starts like a short flag is text', async () => {
  const home = await makeHome();
  const text = '-Verbose is banned in scripts.';
  expect((await home.json('remember', text)).change.subject).toContain('Verbose is banned');
  for (const flag of ['--version', '-V']) expect((await home.cli(flag)).stdout).toMatch(/^\d+\.\d+\.\d+/);
});
