import { rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { configOf } from '../../host/codex/config-layers.ts';
import { topLevelKeys } from '../../host/codex/config-names.ts';
import { roleFilesOf } from '../../host/codex/config-roles.ts';
import { Host } from '../../host/core/host.ts';
import type { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { Editor } from '../support/editor.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { styles, tomlText } from '../support/toml-text.ts';

let home: TestHome;
let real: CodexDriver;
let editor: Editor;
let folder: string;
let file: string;

const role = (name: string, mark = 'MARK-own') =>
  `name = "${name}"\ndescription = "${mark}"\ndeveloper_instructions = "Work."\n`;

beforeAll(async () => {
  home = await makeHome({ trusted: true, enabled: false });
  folder = join(home.project, '.codex', 'agents');
  file = join(folder, 'mine.toml');
  home.write(file, '');
  real = await home.startCodex();
  editor = new Editor(await home.connect(), file);
});

beforeEach(() => {
  for (const path of [folder, join(home.path, 'agents'), join(folder, '..', 'config.toml')])
    rmSync(path, { recursive: true, force: true });
});

/** What the real Codex complains of at a thread's start, and the request that offers the roles to the model. */
async function load(text: string) {
  home.write(file, text);
  const earlier = real.notifications.length;
  await real.turn(await real.startThread({ ephemeral: true }), 'Hello.');
  const complaints = real.notifications
    .slice(earlier)
    .map((each: any) => each.params?.message ?? '')
    .filter((message) => message.includes('agent role'));
  return { complaints, offered: JSON.stringify(home.model.of('turn').at(-1)?.body) };
}

test.each([
  ['role-field-missing', 'description = "d"\ndeveloper_instructions = "i"\n', 'name = "mine"'],
  [
    'role-field-missing',
    'name = "r"\ndeveloper_instructions = "i"\n[mcp_servers]\n',
    'description = "Say here',
  ],
  ['role-field-missing', role('r').replace('Work.', ' '), 'developer_instructions = "Say here'],
  ['role-key-unknown', `${role('r')}reasoning_effort = "high"\n`, '\nmodel_reasoning_effort = "high"'],
  ['misspelt-key', `${role('r')}sandbox_mod = "read-only"\n`, 'sandbox_mode = "read-only"'],
  ['wrong-type', `${role('r')}sandbox_mode = "Read-Only"\n`, 'sandbox_mode = "read-only"'],
  ['role-duplicate', role('taken'), 'name = "mine"'],
])('%s: Codex skips the role, and loads it after the fix', async (code, before, fixed) => {
  home.write(join(folder, 'first.toml'), role('taken', 'MARK-first'));
  const diagnostics = await editor.show(before);
  expect(diagnostics).toMatchObject([{ code }]);
  expect((await load(before)).complaints).toHaveLength(1);

  const [fix] = await editor.fixes(diagnostics[0]);
  const after = editor.edited(fix.edit.changes[editor.uri]);
  expect(after).toContain(fixed);
  expect(await editor.show(after)).toEqual([]);
  expect((await load(after)).complaints).toEqual([]);
});

test('a model with no reasoning effort is only a warning', async () => {
  const text = `${role('r')}model = "gpt-6-luna"\n`;
  const diagnostics = await editor.show(text);
  expect(diagnostics).toMatchObject([{ code: 'no-effort', severity: 2, underlined: 'model' }]);
  expect((await load(text)).offered).toContain('MARK-own');
  const [fix] = await editor.fixes(diagnostics[0]);
  expect(editor.edited(fix.edit.changes[editor.uri])).toBe(`${text}model_reasoning_effort = "medium"\n`);
});

test('a duplicate appears when another file takes the name', async () => {
  expect(await editor.show(role('r'))).toEqual([]);
  home.write(join(folder, 'a', 'z.toml'), role('r'));
  await expect.poll(() => editor.diagnostics).toMatchObject([{ code: 'role-duplicate' }]);
});

test('a file that config.toml declares, or that refines the user’s role, needs fewer fields', async () => {
  home.write(join(home.path, 'agents', 'base.toml'), role('r', 'MARK-user'));
  const refining = 'name = "r"\ndeveloper_instructions = "More."\n';
  expect([await editor.show(refining), (await load(refining)).complaints]).toEqual([[], []]);

  home.write(
    join(folder, '..', 'config.toml'),
    '[agents.q]\ndescription = "d"\nconfig_file = "agents/mine.toml"\n',
  );
  const declared = 'sandbox_mode = "read-only"\n';
  expect([await editor.show(declared), (await load(declared)).complaints]).toEqual([[], []]);
});

test('of several files with one name, the one that Codex offers has no problem', async () => {
  const names = ['a.toml', 'a-b.toml', 'a/z.toml', 'B.toml'];
  for (const name of names) home.write(join(folder, name), role('r', `MARK-${name}`));
  const host = new Host({ home: home.path }, home.env);
  const sound = roleFilesOf(host, configOf(host, home.project)).filter(
    ({ problems }) => problems.length === 0,
  );
  expect(sound).toHaveLength(1);
  expect((await load(role('r'))).offered).toContain(sound[0]?.table.description);
});

test('we flag a role exactly when Codex skips it', async () => {
  const text = (good: string) =>
    fc.oneof({ arbitrary: fc.constant(good), weight: 9 }, fc.constantFrom(undefined, '" "', '5'));
  const extras = fc.constantFrom(
    {},
    { sandbox_mode: '"read-only"', approval_policy: '"never"', profile: '"p"' },
    { sandbox_mode: '"none"' },
    { model: '"m"', model_reasoning_effort: '"high"' },
    { model_reasoning_effort: '""' },
    { nickname_candidates: '["Ada", "B-2"]' },
    { nickname_candidates: '["Ada", "Ada"]' },
    { descripton: '"d"' },
    { colour: '"red"' },
    { memories: '{ use_memories = "no" }' },
    { memories: '{ use_memories = false }' },
  );
  const fields = fc.record({
    name: text('"r"'),
    description: text('"MARK-own"'),
    developer_instructions: text("'''仕事\nC:\\x'''"),
  });
  const outcomes = new Set<boolean>();
  await fc.assert(
    fc.asyncProperty(fields, extras, styles, async (given, extra, style) => {
      const keys = Object.fromEntries(
        Object.entries({ ...given, ...extra }).filter(([, value]) => value !== undefined),
      );
      const toml = tomlText({ '': keys as Record<string, string> }, style);
      const skipped = !(await load(toml)).offered.includes('MARK-own');
      outcomes.add(skipped);
      expect((await editor.show(toml)).length > 0, toml).toBe(skipped);
    }),
    { numRuns: Number(process.env.TEST_RUNS ?? 60), endOnFailure: true },
  );
  expect(outcomes.size).toBe(2);
});

test('our list of top-level keys is Codex’s', async () => {
  const theirs = Object.keys((await real.request<any>('config/read', {})).config).toSorted();
  expect(topLevelKeys).toEqual(codex.stores.length > 1 ? theirs : expect.arrayContaining(theirs));
});

test('role keys are completed and explained, but not inside the instructions', async () => {
  const offered = await editor.ask('completion', 'name = "r"\n|');
  expect(offered.map(({ label }: any) => label)).toEqual([
    'description',
    'developer_instructions',
    'model',
    'model_reasoning_effort',
    'sandbox_mode',
  ]);
  expect(await editor.ask('completion', 'developer_instructions = """\nmo|\n"""')).toEqual([]);
  expect((await editor.ask('hover', 'sandbox|_mode = "read-only"')).contents.value).toContain(
    'sandbox of its parent',
  );
});
