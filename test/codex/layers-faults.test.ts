import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { projectHome } from '../support/layers.ts';
import { contentsOf } from '../support/store-state.ts';

const saboteur = pathToFileURL(join(import.meta.dirname, '../support/saboteur.mjs')).href;

test.each([
  ['set-up', 6],
  ['promote', 3],
])('a full disk at any write of %s leaves the project as it was', async (command, files) => {
  const { home, at, idOf } = await projectHome(['Tag a release last.']);
  home.write(at('AGENTS.md'), '\uFEFF# Ours\r\n');
  home.write(at('.codex', 'config.toml'), '# Ours\n');
  const args = command === 'promote' ? [await idOf('Tag'), '--to', 'knowledge'] : [];
  const state = () => [home.files(at()), contentsOf(at())];
  const old = state();

  for (let step = 1; ; step++) {
    const env = { NODE_OPTIONS: `--import=${saboteur}`, SABOTAGE: `ENOSPC:${step}` };
    const { code, json, stderr } = await home.cliWith({ env }, '--json', command, ...args, '--yes');
    if (!stderr.includes('sabotaged')) {
      expect(json.files).toHaveLength(files);
      expect(step).toBeGreaterThan(files);
      break;
    }
    expect([code, json.error.code]).toEqual([1, 'disk-full']);
    expect(state()).toEqual(old);
  }
});
