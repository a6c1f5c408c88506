import {
  cpSync,
  existsSync,
  lstatSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { pack } from '../../host/transfer/archive.ts';
import { entryId } from '../support/curation.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { contentsOf, filesHolding } from '../support/store-state.ts';

const walnuts = 'I am allergic to walnuts.';
const tabs = 'Indent Makefiles with tabs.';
const squash = 'Squash before merging.';
const own = 'Deploy on Tuesdays.';
const token = ['ghp', 'x7Kq2LmN9pR4sT8vW1yZ3bC6dF0gH5jA2eU9'].join('_');

/** A new thread comes before each, or Codex would find nothing changed and ask no model. */
async function consolidateTwice(home: TestHome) {
  const before = home.model.of('consolidation').length;
  await home.remember('Name branches after tickets.');
  await home.remember('Write dates in ISO form.');
  expect(home.model.of('consolidation').length).toBeGreaterThanOrEqual(before + 2);
}

async function expectGiven(home: TestHome, ...facts: string[]) {
  const summary = await home.nextSummary();
  for (const fact of facts) expect(summary).toContain(fact);
}

async function exported(home: TestHome) {
  const file = join(home.root, 'memories.zip');
  await home.json('export', file, '--force');
  return file;
}

describe.each(codex.stores)('in %s', (store) => {
  test('after a reset nothing returns', async () => {
    const home = await makeHome({ store });
    const [mined] = await home.remember(walnuts);
    const queued = await home.addThread(tabs, { idleHours: 7 });
    await home.json('remember', squash);
    expect((await home.json('reset', '--dry-run')).threads).toEqual(expect.arrayContaining([mined, queued]));
    expect((await home.cli('reset')).code).toBe(2);

    await home.json('reset', '--yes');
    const since = home.model.requests.length;
    expect(await home.nextSummary()).toBeUndefined();
    await consolidateTwice(home);
    await expectGiven(home, 'ISO form');
    expect(JSON.stringify(home.model.requests.slice(since))).not.toMatch(/walnuts|Makefiles|Squash/);
    expect(filesHolding(home.storeRoot, /walnuts|Makefiles|Squash/)).toEqual([]);
    expect(existsSync(join(home.path, 'memories'))).toBe(store === 'v1');
  });

  test('an undone reset of 12-day-old threads survives two consolidations', async () => {
    const home = await makeHome({ store });
    const ids = await home.remember(walnuts, tabs);
    for (const id of ids) home.age(id, 12 * 24);
    await home.json('remember', squash);
    await home.json('reset', '--yes');
    await home.remember(own);
    await home.json('undo', '--yes');
    await expectGiven(home, walnuts, tabs, squash, own);
    expect(home.threadRow(ids[0]).memory_mode).toBe('enabled');
    const since = home.model.of('extraction').length;
    await consolidateTwice(home);
    await expectGiven(home, walnuts, tabs, squash, own);
    expect(JSON.stringify(home.model.of('extraction').slice(since))).not.toContain('walnuts');
  });

  test('an import from the other store merges, is idempotent and survives two consolidations', async () => {
    const source = await makeHome({ store: codex.stores.find((other) => other !== store) ?? store });
    await source.remember(walnuts, tabs);
    await source.json('remember', squash);
    source.write(
      'memory_summary.md',
      `${source.read('memory_summary.md')}\n## General Tips\n\n- Only the summary says this.\n`,
    );
    const file = await exported(source);
    expect((await source.json('import', file)).change.files).toEqual([]);

    const home = await makeHome({ store });
    await home.remember(own);
    const before = contentsOf(home.storeRoot);
    const { change } = await home.json('import', file);
    await home.json('undo', change.id, '--yes');
    expect(contentsOf(home.storeRoot)).toEqual(before);

    await home.json('import', file);
    const all = [walnuts, tabs, squash, own, 'Only the summary says this.'];
    await expectGiven(home, ...all);
    expect((await home.json('import', file)).change.files).toEqual([]);
    await consolidateTwice(home);
    await expectGiven(home, ...all);
    expect((await home.json('import', file)).change.files).toEqual([]);
    expect(existsSync(join(home.path, 'memories'))).toBe(store === 'v1');
  });

  test('the frozen archive of format 1 opens', async () => {
    const home = await makeHome({ store });
    await home.json('import', join(import.meta.dirname, '../fixtures/archives/format-1.zip'));
    await expectGiven(home, tabs, squash);
    await home.runPipeline();
    await expectGiven(home, tabs, squash);
  });
});

test('an import says that it leaves out what was forgotten', async () => {
  const home = await makeHome();
  const [, thread] = await home.remember(walnuts, tabs, own);
  const file = await exported(home);
  await home.json('forget', await entryId(home, 'walnuts'), '--yes');
  await home.json('forget', '--thread', thread, '--yes');
  const { notices } = await home.json('import', file);
  expect(notices.map(({ code }) => code)).toContain('forgotten-left-out');
  expect(filesHolding(home.storeRoot, /allergic to walnuts|Makefiles with tabs/)).toEqual([]);
});

test('an archive holds memories only, without secrets, and replaces no file unasked', async () => {
  const home = await makeHome({ store: 'v1' });
  const [excluded] = await home.remember(walnuts, tabs);
  await home.json('contribute', excluded, 'off');
  home.write('extensions/ad_hoc/notes/key.md', `- Push with ${token} to the mirror.\n`);
  home.write('skills/ship/key.bin', `\0${token}`);
  home.write('extensions/ad_hoc/notes/labelled.md', '- DB_PASSWORD=plum7Kettle42x\n');
  home.write('extensions/ad_hoc/notes/bare.md', '- We tried plum7Kettle42x twice.\n');
  home.write('auth.json', '{}');
  home.write('extensions/chronicle/resources/screen.md', '- What was on screen.\n');
  const file = await exported(home);
  const entries = unzipSync(readFileSync(file));
  const text = Buffer.concat(Object.values(entries)).toString();
  expect(text).toContain('Push with [REDACTED_SECRET] to the mirror.');
  expect(text).not.toContain(token);
  expect(text).not.toContain('plum7Kettle42x');
  expect(Object.keys(entries).filter((name) => /auth|chronicle|\.git|key\.bin|walnuts/.test(name))).toEqual(
    [],
  );
  expect((await home.cli('--json', 'export', file)).json.error.code).toBe('file-exists');
});

test('a password that only a file outside the archive labels is left out too', async () => {
  const home = await makeHome({ store: 'v1' });
  home.write('extensions/chronicle/resources/screen.md', '- password = Otter41canyon\n');
  home.write('memory_summary.md', 'v1\n\n- Staging takes Otter41canyon.\n');
  const texts = Object.values(unzipSync(readFileSync(await exported(home)))).map((bytes) =>
    Buffer.from(bytes),
  );
  expect(String(texts)).toContain('Staging takes [REDACTED_SECRET].');
});

test('with dual_write an import fills both stores, and undo passes over a repeat of it', async () => {
  const [from, to] = [await makeHome(), await makeHome({ store: 'v1', memories: { dual_write: true } })];
  await from.json('remember', squash);
  const [file, v2] = [await exported(from), join(to.path, 'memories_v2')];
  for (const root of [to.storeRoot, v2]) to.write(join(root, 'memory_summary.md'), `v1\n\n- ${own}\n`);
  const summaries = () => [to.storeRoot, v2].map((root) => to.read(join(root, 'memory_summary.md')));
  const before = summaries();

  await to.json('import', file);
  for (const summary of summaries()) expect(summary).toContain(squash);
  expect((await to.json('import', file)).change.files).toEqual([]);
  await to.json('undo', '--yes');
  expect(summaries()).toEqual(before);
});

test('a refused archive leaves the home as it was', async () => {
  const home = await makeHome();
  const before = contentsOf(home.path);
  const archive = (file: string) =>
    pack([{ store: 'v1', file, bytes: Buffer.from('- A fact.\n') }], new Date());
  const file = join(home.root, 'bad.zip');
  expect((await home.cli('--json', 'import', file)).json.error.code).toBe('file-unusable');
  for (const [bytes, code] of [
    [archive('MEMORY.md').subarray(0, 300), 'archive-damaged'],
    [archive('../config.toml'), 'archive-unsafe-path'],
    [archive('auth.json'), 'archive-unsafe-path'],
    [Buffer.alloc(33 * 2 ** 20), 'too-large'],
  ] as const) {
    writeFileSync(file, bytes);
    expect((await home.cli('--json', 'import', file)).json.error.code).toBe(code);
  }
  expect(contentsOf(home.path)).toEqual(before);
});

test('a reset of a linked store keeps the link, and undo brings back what no folder of a store held', async () => {
  const home = await makeHome({ store: 'v1' });
  await home.remember(walnuts, tabs);
  for (const file of filesHolding(home.storeRoot, /makefiles/i)) rmSync(join(home.storeRoot, file));
  home.sql('memories', 'update stage1_outputs set selected_for_phase2 = 0');
  home.write('skills/ship/logo.bin', Buffer.from([0, 255, 1]));
  home.write(join(home.path, 'memories_extensions/chronicle/resources/day.md'), '- On screen.\n');
  const target = join(home.root, 'synced');
  renameSync(home.storeRoot, target);
  symlinkSync(target, home.storeRoot, 'junction');

  const { notices } = await home.json('reset', '--yes');
  expect(notices.map(({ code }) => code)).toEqual(['reset-done']);
  expect(lstatSync(home.storeRoot).isSymbolicLink()).toBe(true);
  expect([contentsOf(target), existsSync(join(target, '.git'))]).toEqual([{}, false]);
  expect(home.sql('memories', 'select * from stage1_outputs')).toEqual([]);
  await home.json('undo', '--yes');
  expect(contentsOf(target)['skills/ship/logo.bin']).toBe('\0\u00ff\u0001');
  for (const text of [walnuts, tabs, 'On screen']) expect(filesHolding(target, text)).not.toEqual([]);
});

test('a kill at any step of a reset leaves the old state or the new', { timeout: 300_000 }, async () => {
  const home = await makeHome();
  const [thread] = await home.remember(walnuts);
  const stateNow = () => ({
    files: contentsOf(home.storeRoot),
    mode: home.threadRow(thread).memory_mode,
    rows: home.sql('memories', 'select * from stage1_outputs').length,
  });
  const states = [stateNow(), { files: {}, mode: 'disabled', rows: 0 }];
  const saved = join(home.root, 'saved');
  cpSync(home.path, saved, { recursive: true });
  const saboteur = pathToFileURL(join(import.meta.dirname, '../support/saboteur.mjs')).href;
  let step = 1;
  for (; ; step++) {
    const env = { NODE_OPTIONS: `--import=${saboteur}`, SABOTAGE: `kill:${step}` };
    if (!(await home.cliWith({ env }, 'reset', '--yes')).stderr.includes('sabotaged')) break;
    const { changes } = await home.json('history');
    expect(stateNow()).toEqual(states[changes.length]);
    rmSync(home.path, { recursive: true, maxRetries: 20 });
    cpSync(saved, home.path, { recursive: true });
  }
  expect(step).toBeGreaterThan(4);
});

test('an export leaves out a file that is named after a password of another file', async () => {
  const password = 'k7qz2mxw9rtb4vhn';
  const home = await makeHome();
  home.write('MEMORY.md', `- ${tabs}\n- The staging login: password = ${password}\n`);
  home.write(`rollout_summaries/rotate-${password}.md`, '- Rotated it.\n');
  const archive = join(home.path, 'memories.zip');

  const result = await home.json('export', archive);
  expect(result.notices).toContainEqual(expect.objectContaining({ code: 'files-left-out' }));
  expect(JSON.stringify(result)).not.toContain(password);
  expect(readFileSync(archive, 'latin1')).not.toContain(password);
});

test('a reset of many threads tells how far it is, and excludes them all', async () => {
  const home = await makeHome({ memories: { max_rollout_age_days: 30 } });
  await home.seed({ threads: 1100 });
  const { code, stderr } = await home.cli('reset', '--yes');
  expect([code, stderr]).toEqual([0, expect.stringMatching(/1,?000 of 1,?100/)]);
  expect(home.sql('state', "select id from threads where memory_mode = 'enabled'")).toEqual([]);
});
