import { expect, test } from 'vitest';
import { readBundle } from '../../scripts/l10n/bundles.ts';
import { makeHome } from '../support/index.ts';

test('the command line follows the locale, in its words and its dates', async () => {
  const home = await makeHome();
  const english = 'See and control what Codex remembers.';
  const output = async (env, ...args) => (await home.cliWith({ env }, ...args)).stdout;
  expect(await output({ LANG: 'ja_JP.UTF-8' }, '--help')).toContain(readBundle('ja')[english]);
  expect(await output({ LANG: 'ja_JP.UTF-8', LC_ALL: 'C' }, '--help')).toContain(english);

  await home.json('set', 'min_rollout_idle_hours', '48');
  await home.addThread('Tomorrow.');
  expect(await output({ LC_MESSAGES: 'ko_KR.UTF-8' }, 'threads')).toMatch(/\d+월 \d+일/);
});
