import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome, type TestHome } from '../support/index.ts';

const modesOf = (home: TestHome, ...ids: string[]) => ids.map((id) => home.threadRow(id).memory_mode);

test('a folder rule previews, excludes, follows new threads, and lifts only its own exclusions', async () => {
  const home = await makeHome();
  const cwd = home.addProject('clients/acme');
  const inside = await home.addThread('Private.', { cwd, idleHours: 7 });
  const byHand = await home.addThread('Private too.', { cwd, idleHours: 7 });
  const wanted = await home.addThread('Fine.', { cwd, idleHours: 7 });
  const old = await home.addThread('Old.', { cwd, idleHours: 300 });
  const beside = await home.addThread('Public.', { cwd: home.addProject('clients-old'), idleHours: 8 });
  await home.json('contribute', byHand, 'off');
  await home.json('contribute', inside, 'on');
  symlinkSync(join(home.root, 'clients'), join(home.root, 'link'), 'junction');

  const preview = await home.json('rules', 'add', '--folder', '~/link/', '--preview');
  expect(preview.threads.map((thread: any) => thread.id)).toEqual([wanted, inside]);
  expect((await home.cli('rules', 'add', '--folder', '../link')).code).toBe(2);
  expect((await home.json('rules')).rules).toEqual([]);

  const { rules, excluded } = await home.json('rules', 'add', '--folder', '../link', '--yes');
  expect(excluded).toEqual([inside, wanted]);
  await home.json('contribute', wanted, 'on');
  const later = await home.addThread('Later.', { cwd, idleHours: 7 });
  expect((await home.json('enforce')).ruled).toEqual([later]);
  await home.runPipeline();
  expect(new Set(home.model.of('extraction').map((request) => request.threadId))).toEqual(
    new Set([wanted, beside]),
  );

  await home.json('rules', 'remove', String(rules[0].id));
  expect(modesOf(home, inside, later, old, byHand)).toEqual(['enabled', 'enabled', 'enabled', 'disabled']);
});

test.each(['paginated', 'legacy'])(
  'a short %s thread is excluded until it is long enough',
  async (historyMode) => {
    const home = await makeHome();
    const quoted = 'Look: {"payload":{"type":"user_message"}}';
    const short = await home.addThread([quoted, 'Two.'], { params: { historyMode } });
    const long = await home.addThread(['One.', 'Two.', 'Three.'], { params: { historyMode } });
    await home.json('rules', 'add', '--min-turns', '9', '--yes');
    const { rules, lifted } = await home.json('rules', 'add', '--min-turns', '3', '--yes');
    expect([rules.length, lifted]).toEqual([1, [long]]);
    expect(modesOf(home, short, long)).toEqual(['disabled', 'enabled']);

    await home.connect();
    await home.withCodex(async (user) => user.turn(await user.resume(short), 'Three.'));
    await expect.poll(() => modesOf(home, short)).toEqual(['enabled']);
  },
);

test('a thread stays excluded while any rule applies, and its mark of external context survives a lift', async () => {
  const home = await makeHome();
  const [id, searched] = [await home.addThread('One.'), await home.addThread('Two.')];
  await home.json('rules', 'add', '--provider', 'other', '--yes');
  expect(modesOf(home, id)).toEqual(['enabled']);
  await home.json('rules', 'add', '--provider', 'scripted', '--yes');
  await home.json('rules', 'add', '--folder', '.', '--yes');
  home.sql('state', "update threads set memory_mode = 'polluted' where id = ?", searched);

  await home.json('rules', 'remove', '2');
  expect(modesOf(home, id)).toEqual(['disabled']);
  await home.json('rules', 'remove', '3');
  expect(modesOf(home, id, searched)).toEqual(['enabled', 'polluted']);
});

test('a thread that the user enables in Codex is not excluded again', async () => {
  const home = await makeHome();
  const id = await home.addThread('One.');
  await home.json('rules', 'add', '--folder', '.', '--yes');
  await home.withCodex((user) => user.setMode(id, 'enabled'));
  for (let pass = 0; pass < 2; pass++) await home.json('enforce');
  expect(modesOf(home, id)).toEqual(['enabled']);
});

test('a rule that could not work is refused, and nothing is stored', async () => {
  const home = await makeHome();
  const failure = async (...args: string[]) => (await home.cli('--json', 'rules', ...args)).json.error.code;
  expect(await failure('add', '--folder', 'mistyped', '--yes')).toBe('rule-folder-missing');
  expect(await failure('add', '--min-turns', '1.5', '--yes')).toBe('bad-usage');
  expect(await failure('add', '--yes')).toBe('bad-usage');
  expect(await failure('remove', '7')).toBe('rule-not-found');
  expect(existsSync(join(home.path, 'codex-memories'))).toBe(false);
});
