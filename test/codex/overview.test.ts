import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { signInToChatGpt } from '../support/chatgpt.ts';
import { removeDatabase } from '../support/faults.ts';
import { codex, makeHome } from '../support/index.ts';

describe.each(codex.stores)('in store %s', (store) => {
  test('the overview tells what Codex ran, kept and cited', async () => {
    const home = await makeHome({ store });
    const failing = await home.addThread('Read these logs.', { idleHours: 8 });
    const idle = await home.addThread('Hello.', { idleHours: 8 });
    home.model.on('extraction', ({ threadId }) => {
      if (threadId === failing) return { status: 400, text: 'too long' };
      return threadId === idle ? { recap: null } : undefined;
    });
    const [cited, uncited] = await home.remember('I prefer tabs.', 'Deploy on Fridays.');
    home.model.on('turn', {
      text: 'Tabs.',
      cite: { entries: ['memory_summary.md:1-1|note=[tabs]'], threadIds: [cited] },
    });
    await home.addThread('Tabs or spaces?');
    const host = await home.connect();

    const { runs, usage, summary, diagnosis, now } = await host.request('memories/overview');
    expect(Object.fromEntries(runs.extractions.map((run) => [run.threadId, run.outcome]))).toEqual({
      [failing]: 'failed',
      [idle]: 'nothing',
      [cited]: 'recap',
      [uncited]: 'recap',
    });
    expect(runs.consolidation.outcome).toBe('done');
    expect(diagnosis.pipeline.nextConsolidationAt - runs.consolidation.at).toBe(6 * 3_600_000);
    expect(usage.used.top).toMatchObject([{ threadId: cited, uses: 1, excerpt: 'I prefer tabs.' }]);
    expect(usage.unused.threadIds).toEqual([uncited]);
    expect(Math.round((usage.unused.top[0].expiresAt - now) / 86_400_000)).toBe(30);
    expect(summary.bytes).toBe(Buffer.byteLength(home.read('memory_summary.md').trim()));
    expect(summary.shares.reduce((sum, share) => sum + share.bytes, 0)).toBe(summary.bytes);

    await home.json('forget', '--thread', uncited, '--yes');
    expect((await host.request('memories/overview')).usage.unused.threadIds).toEqual([]);
  });
});

test('looking creates nothing, and the quota is looked up only when asked for', async () => {
  const home = await makeHome();
  signInToChatGpt(home, { usedPercent: 80 });
  const before = readdirSync(home.path);
  const host = await home.connect();

  expect(await host.request('memories/overview')).toMatchObject({
    diagnosis: { quota: null },
    runs: { extractions: [], consolidation: null },
    summary: { bytes: 0, shares: [] },
  });
  expect(readdirSync(home.path)).toEqual(before);

  const quota = { remainingPercent: 20, thresholdPercent: 25, blocked: true };
  expect((await host.request('memories/overview', { askCodex: true })).diagnosis.quota).toMatchObject(quota);
  expect((await host.request('memories/overview')).diagnosis.quota).toMatchObject(quota);
  expect(home.model.requests).toEqual([]);
  expect(existsSync(home.storeRoot)).toBe(false);
});

test('a broken database or config costs only the parts that need it', async () => {
  const home = await makeHome({ store: 'v1' });
  home.write('memory_summary.md', 'x'.repeat(30_000));
  removeDatabase(home.databasePath('memories'));
  home.write(home.databasePath('memories'), 'Not a database. '.repeat(100));
  const host = await home.connect();

  const { runs, usage, summary, diagnosis } = await host.request('memories/overview');
  expect([runs, usage, diagnosis.pipeline]).toEqual([null, null, null]);
  expect(summary.shares).toMatchObject([{ bytes: 30_000, givenBytes: 30_000 - summary.cutBytes }]);
  expect(summary.cutBytes).toBeGreaterThan(0);
  expect(diagnosis.findings.map(({ code }) => code)).toContain('database-unreadable');

  home.write(home.configPath, '[memories');
  const broken = await host.request('memories/overview');
  expect(broken.diagnosis.findings.map(({ code }) => code)).toContain('config-invalid');
});
