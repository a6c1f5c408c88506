import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { entryId } from '../support/curation.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { contentsOf, filesHolding } from '../support/store-state.ts';

const saboteur = pathToFileURL(join(import.meta.dirname, '../support/saboteur.mjs')).href;
const failingAt = (step: number, how: string) => ({
  env: { NODE_OPTIONS: `--import=${saboteur}`, SABOTAGE: `${how}:${step}` },
});

async function plantedHome(options = {}) {
  const home = await makeHome({ store: 'v1', ...options });
  home.plant('v1-clean');
  return home;
}

async function errorOf(home: TestHome, ...args: string[]) {
  const { code, json } = await home.cli('--json', ...args);
  return [code, json.error?.code];
}

/** Runs a command once for each of its writes, failing there, until a run gets through. */
async function atEachStep(home: TestHome, how: string, args: string[], check: (run: any) => Promise<void>) {
  const saved = join(home.root, 'saved');
  cpSync(home.path, saved, { recursive: true });
  for (let step = 1; ; step++) {
    const run = await home.cliWith(failingAt(step, how), '--json', ...args);
    if (!run.stderr.includes('sabotaged')) return step - 1;
    await check(run);
    rmSync(home.path, { recursive: true, maxRetries: 20 });
    cpSync(saved, home.path, { recursive: true });
  }
}

describe('a change that is cut short', { timeout: 600_000 }, () => {
  test('kill -9 at any step of a Forget leaves the old state or the new one after the next start', async () => {
    const home = await makeHome({ store: 'v1' });
    const source = await home.addThread(['I am allergic to walnuts.', 'Indent with tabs.'], { idleHours: 7 });
    await home.runPipeline();
    const state = async () => ({
      files: contentsOf(home.storeRoot),
      mode: home.threadRow(source).memory_mode,
      undoable: (await home.json('history')).changes.some((change: any) => change.state === 'undoable'),
    });
    const args = ['forget', await entryId(home, 'walnuts'), '--yes'];
    const old = await state();
    const outcomes: unknown[] = [];
    const steps = await atEachStep(home, 'kill', args, async () => {
      await home.json('status');
      outcomes.push(await state());
    });
    const changed = await state();
    expect(changed).toMatchObject({ mode: 'disabled', undoable: true });
    expect(steps).toBeGreaterThan(10);
    for (const outcome of outcomes) expect([old, changed]).toContainEqual(outcome);
    expect(outcomes).toContainEqual(changed);
  });

  test('a thread that was unarchived at the moment of a kill is archived by the next start', async () => {
    const home = await makeHome();
    const thread = await home.addThread('Indent with tabs.', { archived: true });
    const killer = join(home.root, 'killer.cjs');
    writeFileSync(
      killer,
      `#!${process.execPath}
      const stdio = ['pipe', 'inherit', 'inherit'];
      const codex = require('child_process').spawn(${JSON.stringify(codex.binary)}, process.argv.slice(2), { stdio });
      codex.on('exit', () => process.exit());
      process.stdin.on('end', () => codex.stdin.end());
      process.stdin.on('data', (data) =>
        data.includes('memoryMode/set') ? process.kill(process.ppid, 'SIGKILL') : codex.stdin.write(data));`,
      { mode: 0o755 },
    );
    await home.cli('--codex', killer, 'forget', '--thread', thread, '--yes');
    expect(home.threadRow(thread)).toMatchObject({ archived: 0, memory_mode: 'enabled' });
    await home.json('status');
    expect(home.threadRow(thread)).toMatchObject({ archived: 1, memory_mode: 'disabled' });
  });

  test('a killed scrub is finished, and what Codex wrote meanwhile is kept', async () => {
    const home = await plantedHome();
    home.write('memory_summary.md', `${home.read('memory_summary.md')}- password = Tr0ub4dor-horse-91\n`);
    home.write('.git/objects/old', 'Tr0ub4dor-horse-91');
    let finished = 0;
    await atEachStep(home, 'kill', ['secrets', '--scrub', '--yes'], async () => {
      home.write('memory_summary.md', `${home.read('memory_summary.md')}- Learned meanwhile.\n`);
      const isRecorded = (await home.json('history')).changes.length > 0;
      expect(home.read('memory_summary.md')).toContain('Learned meanwhile.');
      expect(filesHolding(home.storeRoot, 'Tr0ub4dor').length === 0).toBe(isRecorded);
      expect(existsSync(join(home.storeRoot, '.git'))).toBe(!isRecorded);
      finished += Number(isRecorded);
    });
    expect(finished).toBeGreaterThan(2);
  });

  test.each([
    ['ENOSPC', 'disk-full'],
    ['EROFS', 'access-denied'],
  ])('%s at any write gives a message and changes nothing', async (errno, code) => {
    const home = await plantedHome();
    const old = contentsOf(home.storeRoot);
    const steps = await atEachStep(
      home,
      errno,
      ['forget', await entryId(home, 'SQL'), '--yes'],
      async (run) => {
        expect([run.code, run.json.error.code]).toEqual([1, code]);
        expect(contentsOf(home.storeRoot)).toEqual(old);
        expect((await home.json('history')).changes).toEqual([]);
      },
    );
    expect(steps).toBeGreaterThan(5);
  });

  test('a killed host lets go of Codex’s lock', async () => {
    const home = await plantedHome();
    const child = home.spawnCli(['remember', 'Half done.'], failingAt(3, 'hang'));
    await once(child.stderr, 'data');
    expect(await errorOf(home, 'remember', 'Next.', '--wait', '0')).toEqual([1, 'store-busy']);
    child.kill('SIGKILL');
    await once(child, 'close');
    await home.json('remember', 'Next.', '--wait', '0');
  });
});

test('four hosts and a real Codex change memories at once, and no change or job is lost', async () => {
  const home = await makeHome();
  const doomed = ['Apples ripen in autumn.', 'Bicycles need oil.', 'Cats sleep all day.', 'Drums are loud.'];
  await home.remember(...doomed);
  const ids = await Promise.all(doomed.map((fact) => entryId(home, fact)));
  const hosts = await Promise.all(doomed.map(() => home.connect()));
  await home.addThread('Learned meanwhile.', { idleHours: 7 });

  let changing = true;
  const codexAtWork = home.withCodex(async (driver) => {
    while (changing) {
      home.liftConsolidationWait();
      await driver.turn(
        await driver.startThread({ config: { 'memories.generate_memories': false } }),
        'Go on.',
      );
    }
    await expect.poll(() => home.sql('memories', "select 1 from jobs where status = 'running'")).toEqual([]);
  });
  const facts = await Promise.all(
    hosts.map(async (host, index) => {
      const own = [1, 2, 3].map((round) => `Host ${index} said ${round}.`);
      for (const text of own) await host.request('memories/remember', { text });
      const forget = (id) => host.request('memories/forget', { target: { ids: [id] } });
      await forget(ids[index]).catch(async (error) => {
        // A Codex without the lock may consolidate in mid-change. That is refused, and the user tries again.
        if (codex.stores.includes('v2')) throw error;
        expect(['memory-file-changed', 'memory-not-found']).toContain(error.data.code);
        await expect.poll(async () => forget(await entryId(home, doomed[index]))).toHaveProperty('change');
      });
      return own;
    }),
  ).finally(() => (changing = false));
  await codexAtWork;
  expect(home.sql('memories', "select last_error from jobs where status = 'error'")).toEqual([]);

  await home.runPipeline();
  const summary = await home.nextSummary();
  for (const fact of [...facts.flat(), 'Learned meanwhile.']) expect(summary).toContain(fact);
  for (const fact of doomed) expect(summary).not.toContain(fact);
  // A consolidation that was under way without the lock may bring a line back, which the hosts then remove again.
  const { changes } = await home.json('history');
  expect(changes.filter(({ kind }) => !['codex', 'forget-again'].includes(kind))).toHaveLength(16);
});

describe('what is refused', () => {
  test('bad input, a stale id and a missing answer change nothing', async () => {
    const home = await plantedHome();
    const id = await entryId(home, 'flaky test');
    home.write(
      'memory_summary.md',
      home.read('memory_summary.md').replace('do not add retries', 'never retry'),
    );
    const before = contentsOf(home.storeRoot);
    expect(await errorOf(home, 'forget', id, '--yes')).toEqual([1, 'memory-not-found']);
    expect(await errorOf(home, 'forget', '--thread', 'nobody', '--yes')).toEqual([1, 'thread-not-found']);
    expect(await errorOf(home, 'forget', '--project', '/nowhere', '--yes')).toEqual([
      1,
      'project-not-remembered',
    ]);
    expect(await errorOf(home, 'forget', await entryId(home, 'SQL'))).toEqual([2, 'bad-usage']);
    expect(await errorOf(home, 'forget', await entryId(home, 'SQL'), '--keep', id, '--yes')).toEqual([
      1,
      'memory-not-found',
    ]);
    expect(await errorOf(home, 'forget', '--yes')).toEqual([2, 'bad-usage']);
    expect(await errorOf(home, 'undo')).toEqual([2, 'bad-usage']);
    expect(await errorOf(home, 'remember', 'password = Tr0ub4dor-horse-91')).toEqual([1, 'contains-secret']);
    expect(await errorOf(home, 'remember', ' \n--- ')).toEqual([1, 'nothing-to-remember']);
    expect(await errorOf(home, 'remember', 'word '.repeat(4000))).toEqual([1, 'too-large']);
    expect(contentsOf(home.storeRoot)).toEqual(before);
  });

  test('with memories off, Remember is refused while Forget and Undo work', async () => {
    const home = await plantedHome({ enabled: false });
    expect(await errorOf(home, 'remember', 'Anything.')).toEqual([1, 'memories-disabled']);
    await home.json('forget', await entryId(home, 'SQL'), '--yes');
    await home.json('undo', '--yes');
  });

  test('a full summary is left alone, and the note waits for the next consolidation', async () => {
    const home = await plantedHome();
    const full = home.read('memory_summary.md').padEnd(9990, '- Filler.\n');
    home.write('memory_summary.md', full);
    expect((await home.json('remember', 'One more thing.')).notices).toEqual([{ code: 'summary-full' }]);
    expect(home.read('memory_summary.md')).toBe(full);
    await home.runPipeline();
    expect(await home.nextSummary()).toContain('One more thing.');
  });
});

describe.each(codex.stores.filter((store) => store === 'v2'))('a %s home', () => {
  test('never gains memories/, not from a project’s setting nor from an undo', async () => {
    const home = await makeHome({ trusted: true });
    const v1 = join(home.path, 'memories');
    mkdirSync(v1);
    const { change } = await home.json('remember', 'From the old store.');
    rmSync(v1, { recursive: true });
    await home.json('remember', 'From the new store.');
    expect(await errorOf(home, 'undo', change.id, '--yes')).toEqual([1, 'store-not-in-use']);
    home.write(join(home.project, '.codex/config.toml'), 'memories.version = "v1"\n');
    expect(await errorOf(home, 'remember', 'From the project.')).toEqual([1, 'store-not-in-use']);
    expect(existsSync(v1)).toBe(false);
  });

  test('with dual_write, a change reaches both stores', async () => {
    const home = await makeHome({ store: 'v1', memories: { dual_write: true } });
    const v2 = join(home.path, 'memories_v2');
    await home.remember('I am allergic to walnuts.');
    home.write(join(v2, 'memory_summary.md'), home.read('memory_summary.md'));
    await home.json('remember', 'Prefer small commits.');
    await home.json('forget', await entryId(home, 'walnuts'), '--yes');
    for (const root of [home.storeRoot, v2]) {
      expect(filesHolding(root, 'small commits')).toHaveLength(2);
      expect(filesHolding(root, 'walnuts')).toEqual([]);
    }
  });
});

test('a linked store is changed through its link', async () => {
  const home = await plantedHome();
  const real = join(home.root, 'elsewhere');
  renameSync(home.storeRoot, real);
  symlinkSync(real, home.storeRoot, 'junction');
  await home.json('forget', await entryId(home, 'changelogs'), '--yes');
  expect(lstatSync(home.storeRoot).isSymbolicLink()).toBe(true);
  expect(filesHolding(real, 'YYYY-MM-DD')).toEqual([]);
});

test('a link that has a draft’s name is not written through', async () => {
  const home = await plantedHome();
  const outside = join(home.root, 'outside');
  symlinkSync(outside, join(home.storeRoot, '.memory_summary.md.draft'));
  await home.json('remember', 'Squash before merging.');
  expect(home.read('memory_summary.md')).toContain('Squash before merging.');
  expect(existsSync(outside)).toBe(false);
});

test('a text may start with a dash, while a mistyped option is not remembered', async () => {
  const home = await makeHome();
  const subject = async (...args: string[]) => (await home.json('remember', ...args)).change.subject;
  expect(await subject('- Use tabs')).toBe('Use tabs');
  expect(await subject('--force is banned', '--wait', '5')).toBe('--force is banned');
  expect(await subject('--', '--amend')).toBe('--amend');
  expect((await home.json('search', '--force is')).total).toBe(2);
  expect(await errorOf(home, 'remember', 'Use tabs', '--wiat')).toEqual([2, 'bad-usage']);
});

test('undo passes over a Remember that changed nothing', async () => {
  const home = await makeHome();
  await home.json('remember', 'Use tabs.');
  expect((await home.json('remember', 'Use tabs.')).change).toMatchObject({ files: [], state: 'final' });
  await home.json('undo', '--yes');
  expect((await home.json('list')).memories).toEqual([]);
});

test('--yes leaves a fact’s opposite and its special cases alone', async () => {
  const home = await makeHome({ store: 'v1' });
  const special = '- Use pnpm for installs in the billing repo, where yarn breaks.\n';
  const opposite = '- Never use pnpm for installs.\n';
  home.write('memory_summary.md', `v1\n\n- Use pnpm for installs.\n${special}`);
  home.write('MEMORY.md', `${special}${opposite}- Use pnpm for all installs.\n`);
  await home.json('forget', await entryId(home, 'installs.'), '--yes');
  expect(home.read('memory_summary.md')).toBe(`v1\n\n${special}`);
  expect(home.read('MEMORY.md')).toBe(special + opposite);
});
