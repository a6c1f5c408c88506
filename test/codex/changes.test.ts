import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CancellationTokenSource } from 'vscode-jsonrpc';
import { consolidate } from '../../scripts/sandbox/consolidate.ts';
import { entryId, historyText } from '../support/curation.ts';
import { codex, makeHome, type TestHome, until } from '../support/index.ts';
import { contentsOf, filesHolding } from '../support/store-state.ts';

const allergy = 'I am allergic to walnuts, so leave them out of sample recipes.';
const tabs = 'Indent Makefiles with tabs.';
const deploy = 'Deploy on Tuesdays after the standup.';

/** Each has new input, so that the agent really runs. */
async function consolidateTwice(home: TestHome) {
  const before = home.model.of('consolidation').length;
  for (const round of ['first', 'second']) await home.remember(`Unrelated remark, ${round} round.`);
  expect(home.model.of('consolidation')).toHaveLength(before + 2);
}

async function homeWithFacts(store: 'v1' | 'v2', first = allergy) {
  const home = await makeHome({ store });
  const source = await home.addThread([first, tabs], { idleHours: 7 });
  const [other = ''] = await home.remember(deploy);
  return { home, source, other };
}

describe.each(codex.stores)('in the %s store', (store) => {
  test('remembered text reaches the very next thread, outlasts consolidations, and goes with undo', async () => {
    const home = await makeHome({ store });
    const { change } = await home.json('remember', '回答は日本語で。 Always squash before merging.');
    expect(change).toMatchObject({ kind: 'remember', files: expect.arrayContaining(['memory_summary.md']) });
    expect(await home.nextSummary()).toContain('回答は日本語で。 Always squash before merging.');
    await consolidateTwice(home);
    expect(await home.nextSummary()).toContain('Always squash before merging.');

    await home.json('undo', '--yes');
    const summary = await home.nextSummary();
    expect(summary).not.toContain('squash');
    expect(summary).toContain('second round');
    expect(filesHolding(home.storeRoot, 'squash')).toEqual([]);
  });

  test('a forgotten entry stays away, its thread’s other facts stay, and undo brings it back', async () => {
    const { home, source, other } = await homeWithFacts(store);
    const { change } = await home.json('forget', await entryId(home, 'walnuts'), '--yes');
    expect(change.threads).toEqual([source]);
    expect(filesHolding(home.storeRoot, 'walnuts')).toEqual([]);
    expect(await home.nextSummary()).not.toContain('walnuts');
    expect(home.read('memory_summary.md')).toContain(`resources/thread-${source}.md`);

    await consolidateTwice(home);
    const summary = await home.nextSummary();
    expect(summary).not.toContain('walnuts');
    expect(summary).toContain(tabs);
    expect(summary).toContain(deploy);
    expect(home.threadRow(other).memory_mode).toBe('enabled');

    await home.json('undo', '--yes');
    expect(home.threadRow(source).memory_mode).toBe('enabled');
    expect(await home.nextSummary()).toMatch(/walnuts[^]*second round|second round[^]*walnuts/);
    await consolidateTwice(home);
    await home.json('enforce');
    expect(await home.nextSummary()).toContain(allergy);
  });

  test('a model that rewords at every step does not keep a forgotten fact alive', async () => {
    const home = await makeHome({ store });
    const recap = (fact: string) => `# Recipes\n\nPreference signals:\n- ${fact}\n- ${tabs}`;
    const extracted = {
      rollout_slug: 'recipes',
      rollout_summary: recap(
        'the user mentioned being allergic to walnuts -> omit them from recipe examples',
      ),
      ...(store === 'v1' && { raw_memory: recap('no walnuts in any sample, because of an allergy') }),
    };
    home.model.on('extraction', ({ said }) => (said.includes(allergy) ? { json: extracted } : undefined));
    const wordings = ['Recipe samples must be free of walnuts: allergic.', 'Walnuts are off the menu.'];
    home.model.on('consolidation', () => {
      consolidate(home.storeRoot);
      const isKnown = filesHolding(home.storeRoot, /walnut/i).some(
        (file) => file !== 'phase2_workspace_diff.md',
      );
      const summary = home.read('memory_summary.md').replaceAll(/^.*walnut.*\n/gim, '');
      home.write(
        'memory_summary.md',
        summary.replace('## General Tips\n', `$&\n${isKnown ? `- ${wordings.shift()}\n` : ''}`),
      );
      return {};
    });
    await home.remember(allergy);

    await home.json('forget', await entryId(home, 'walnuts'), '--yes');
    await consolidateTwice(home);
    const summary = await home.nextSummary();
    expect(summary).not.toMatch(/walnut/i);
    expect(summary).toContain(tabs);
  });

  test('a fact that Codex has extracted again but not consolidated is forgotten too', async () => {
    const { home } = await homeWithFacts(store);
    const late = await home.addThread([allergy, 'Name branches after tickets.'], { idleHours: 7 });
    await home.runPipeline({ 'memories.max_raw_memories_for_consolidation': 2 });
    home.sql('memories', 'update stage1_outputs set usage_count = 5 where thread_id <> ?', late);
    await home.runPipeline({ 'memories.max_raw_memories_for_consolidation': 2 });
    expect(filesHolding(home.storeRoot, 'branches')).toEqual([]);

    await home.json('forget', await entryId(home, 'walnuts'), '--yes');
    await consolidateTwice(home);
    expect(await home.nextSummary()).toContain('Name branches after tickets.');
    expect(filesHolding(home.storeRoot, 'walnuts')).toEqual([]);
  });

  test('a thread, even an archived one, and a project are forgotten whole', async () => {
    const { home, source } = await homeWithFacts(store);
    const shop = home.addProject('shop');
    await home.addThread('Prices are stored in cents.', { cwd: shop, idleHours: 7 });
    await home.runPipeline();
    await home.addThread('Coupons expire at midnight.', { cwd: shop, idleHours: 7 });
    await home.withCodex((driver) => driver.archive(source));
    const before = contentsOf(home.storeRoot);

    await home.json('forget', '--thread', source, '--yes');
    await home.json('forget', '--project', shop, '--yes');
    expect(home.threadRow(source)).toMatchObject({ memory_mode: 'disabled', archived: 1 });
    expect(
      filesHolding(home.storeRoot, new RegExp(`walnuts|Makefiles|cents|Work in shop|${source}`)),
    ).toEqual([]);
    for (const _ of [1, 2]) await home.json('undo', '--yes');
    expect(contentsOf(home.storeRoot)).toEqual(before);

    await home.json('forget', '--thread', source, '--yes');
    await home.json('forget', '--project', shop, '--yes');
    await consolidateTwice(home);
    const summary = await home.nextSummary();
    expect(summary).not.toMatch(/walnuts|Makefiles|cents|Coupons/);
    expect(summary).toContain(deploy);
  });

  test('a scrubbed secret leaves the files, the baseline, the leftover diff and the history', async () => {
    const { home } = await homeWithFacts(
      store,
      'Staging is at postgres://app:Tr0ub4dor-horse-91@db.corp/app until March.',
    );
    const secret = 'Tr0ub4dor-horse-91';
    expect(await home.nextSummary()).toContain(secret);
    await home.json('remember', 'Prefer small commits.');
    home.write('phase2_workspace_diff.md', `+- password = ${secret}\n`);
    expect(await historyText(home)).toContain(secret);

    const { findings, change } = await home.json('secrets', '--scrub', '--yes');
    expect(findings).toEqual([]);
    expect(change).toMatchObject({ kind: 'scrub', state: 'final' });
    expect(existsSync(join(home.storeRoot, '.git'))).toBe(false);
    expect(await historyText(home)).not.toContain(secret);
    expect((await home.cli('--json', 'undo', '--yes')).json.error.code).toBe('cannot-undo');

    const sent = home.model.requests.length;
    const seenByAgent: string[] = [];
    home.model.on('consolidation', () => void seenByAgent.push(...filesHolding(home.storeRoot, secret)));
    await consolidateTwice(home);
    expect(await home.nextSummary()).toContain(tabs);
    expect(seenByAgent).toEqual([]);
    expect(JSON.stringify(home.model.requests.slice(sent))).not.toContain(secret);
    expect(execFileSync('git', ['-C', home.storeRoot, 'log', '-p'], { encoding: 'utf8' })).not.toContain(
      secret,
    );
  });

  test('a change waits for a consolidation that is really running, and can give up or be cancelled', async () => {
    const home = await makeHome({ store });
    await home.addThread(tabs, { idleHours: 7 });
    const held = home.model.hold('consolidation');
    const pipeline = home.runPipeline();
    await held.reached();

    expect((await home.cli('--json', 'remember', 'Given up.', '--wait', '0')).json.error.code).toBe(
      'store-busy',
    );
    const host = await home.connect();
    const source = new CancellationTokenSource();
    const cancelled = host.connection.sendRequest(
      'memories/remember',
      { text: 'Cancelled.', progressToken: 'a' },
      source.token,
    );
    const waiting = host.request('memories/remember', { text: deploy, progressToken: 'b' });
    await until('both to say that they wait', () => host.received('memories/progress').length === 2);
    expect(host.received('memories/progress')[0].message.code).toBe('waiting-for-consolidation');
    source.cancel();
    await expect(cancelled).rejects.toMatchObject({ data: { code: 'cancelled' } });
    expect(filesHolding(home.storeRoot, deploy)).toEqual([]);

    held.release();
    await Promise.all([pipeline, waiting]);
    const summary = await home.nextSummary();
    expect(summary).toContain(tabs);
    expect(summary).toContain(deploy);
    expect(summary).not.toMatch(/Given up|Cancelled/);
  });
});

test('a line that comes back is removed again, visibly, until the user remembers it', async () => {
  const { home } = await homeWithFacts(codex.stores[0]);
  await home.json('forget', await entryId(home, 'walnuts'), '--yes');
  const host = await home.connect();
  const notice = await host.after(() => home.remember(allergy), 'memories/notice');
  expect(notice.message.code).toBe('forgotten-again');
  expect(await home.nextSummary()).not.toContain('walnuts');
  expect((await home.json('history')).changes.map((change: any) => change.kind)).toContain('forget-again');
  await host.close();

  const summary = home.read('memory_summary.md');
  home.write('memory_summary.md', `${summary}* ${allergy.toUpperCase()} [Task 2]\r\n`);
  await home.json('enforce');
  expect(home.read('memory_summary.md')).toBe(summary);

  await home.json('remember', allergy);
  await home.runPipeline();
  await home.json('enforce');
  expect(await home.nextSummary()).toContain(allergy);
});

test('a project is forgotten with its subfolders, but without a folder that only starts alike', async () => {
  const home = await makeHome();
  const shop = home.addProject('shop');
  const folders = { Squash: shop, Lint: home.addProject('shop/api'), Rebase: home.addProject('shop-old') };
  const ids = [];
  for (const [word, cwd] of Object.entries(folders))
    ids.push(await home.addThread(`${word} before merging.`, { cwd, idleHours: 7 }));
  await home.runPipeline();

  expect((await home.cli('forget', '--project', shop, '--dry-run')).stdout).toContain(
    'Threads to exclude, with their recaps: 2, of which 1 in subfolders.',
  );
  await home.json('forget', '--project', shop, '--yes');
  expect(ids.map((id) => home.threadRow(id).memory_mode)).toEqual(['disabled', 'disabled', 'enabled']);
  const summary = await home.nextSummary();
  expect(summary).toContain('Rebase');
  expect(summary).not.toMatch(/Squash|Lint/);
});

test('a note that the user had Codex write overrules an earlier Forget', async () => {
  const { home } = await homeWithFacts(codex.stores[0]);
  await home.json('forget', await entryId(home, 'walnuts'), '--yes');
  home.write('extensions/ad_hoc/notes/2027-01-01T00-00-00-allergy.md', `${allergy}\n`);
  await home.runPipeline();
  await home.json('enforce');
  expect(await home.nextSummary()).toContain(allergy);
});

test('undoing an earlier change does not bring a scrubbed secret back', async () => {
  const leak = 'Staging is at postgres://app:Tr0ub4dor-horse-91@db.corp/app';
  const { home, source } = await homeWithFacts(codex.stores[0], leak);
  await home.remember(leak);
  const { change } = await home.json('forget', '--thread', source, '--yes');
  await home.json('secrets', '--scrub', '--yes');
  await home.json('undo', change.id, '--yes');
  await consolidateTwice(home);
  expect(filesHolding(home.storeRoot, 'Tr0ub4dor')).toEqual([]);
});

test('Correct is one change, and one undo takes it back', async () => {
  const { home } = await homeWithFacts(codex.stores[0]);
  const before = contentsOf(home.storeRoot);
  const id = await entryId(home, 'Tuesdays');
  await home.json('correct', id, 'Deploy on Thursdays after the standup.', '--yes');
  await home.json('undo', '--yes');
  expect(contentsOf(home.storeRoot)).toEqual(before);

  await home.json('correct', id, 'Deploy on Thursdays after the standup.', '--yes');
  await consolidateTwice(home);
  expect(await home.nextSummary()).toContain('Thursdays');
  expect(filesHolding(home.storeRoot, 'Tuesdays')).toEqual([]);
});

test('two facts of one thread are undone latest first', async () => {
  const { home, source } = await homeWithFacts(codex.stores[0]);
  const before = contentsOf(home.storeRoot);
  const first = (await home.json('forget', await entryId(home, 'walnuts'), '--yes')).change;
  await home.json('forget', await entryId(home, 'Makefiles'), '--yes');
  expect(filesHolding(home.storeRoot, /walnuts|Makefiles/)).toEqual([]);
  expect((await home.cli('--json', 'undo', first.id, '--yes')).json.error.code).toBe('undo-blocked');
  await home.json('undo', '--yes');
  expect(home.threadRow(source).memory_mode).toBe('disabled');
  await home.json('undo', '--yes');
  expect(contentsOf(home.storeRoot)).toEqual(before);
  expect((await home.cli('--json', 'undo', '--yes')).json.error.code).toBe('nothing-to-undo');
});

test('erasing the copy takes the text out of every change, and leaves the others’ undo whole', async () => {
  const { home } = await homeWithFacts(codex.stores[0]);
  const earlier = (await home.json('remember', 'Prefer small commits.')).change;
  const { change } = await home.json('forget', await entryId(home, 'walnuts'), '--yes');
  await home.json('history', change.id, '--erase', '--yes');
  expect(await historyText(home)).not.toContain('walnuts');
  expect(filesHolding(join(home.path, 'codex-memories'), 'walnuts')).toEqual([]);
  expect((await home.cli('--json', 'undo', change.id, '--yes')).json.error.code).toBe('cannot-undo');

  await home.json('undo', earlier.id, '--yes');
  const summary = await home.nextSummary();
  expect(summary).not.toMatch(/walnuts|small commits/);
  expect(summary).toContain(tabs);
});

test('a running host shows what Codex changed, masked, and creates no journal for it', async () => {
  const home = await makeHome();
  await home.remember(tabs);
  const host = await home.connect();
  await host.request('memories/history');
  const latest = async () => (await host.request('memories/history')).changes;

  await home.remember(deploy, allergy, 'Log in at https://admin:Tr0ub4dor-horse-91@ci.corp/');
  await expect.poll(latest).toMatchObject([{ kind: 'codex', newMemories: 3 }]);
  expect(existsSync(join(home.path, 'codex-memories'))).toBe(false);
  const place = { id: (await latest())[0].id, store: home.store, file: 'memory_summary.md' };
  const { before, after } = await host.request('memories/changedText', place);
  expect([before.includes(deploy), after.includes(deploy), after.includes('Tr0ub4dor')]).toEqual([
    false,
    true,
    false,
  ]);

  await home.json('remember', 'Prefer small commits.');
  const second = await home.connect();
  await second.request('memories/history');
  await home.remember('Lint before pushing.', 'The mirror is https://bot:Tr0ub4dor-mule-17@git.corp/');
  await expect
    .poll(async () => (await latest()).map((change: any) => change.kind))
    .toEqual(['codex', 'remember', 'codex']);
  expect((await latest())[0].newMemories).toBe(2);
  expect(await historyText(home)).not.toContain('Tr0ub4dor-mule');
});
