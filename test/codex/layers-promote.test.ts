import { chmodSync, existsSync, lstatSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { projectHome } from '../support/layers.ts';

const codesOf = ({ warnings }: any) => warnings.map(({ code }: any) => code);
const withLinks = test.skipIf(process.platform === 'win32');

test('a promoted memory reaches the next thread after it is forgotten', async () => {
  const { home, at, idOf } = await projectHome();
  await home.remember('Releases are tagged last.');
  home.write(at('AGENTS.md'), '\uFEFF# 規則\r\n\r\nBe brief.');
  const id = await idOf('tagged last');

  const refused = await home.cli('promote', id);
  expect(refused).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^\+- .*Releases are tagged last/m),
  });
  await home.json('promote', id, '--text', 'Tag a release last.', '--yes');
  const promoted = '\uFEFF# 規則\r\n\r\nBe brief.\r\n\r\n## Standing rules\r\n\r\n- Tag a release last.\r\n';
  expect(home.read(at('AGENTS.md'))).toBe(promoted);
  expect((await home.json('promote', id, '--text', 'Tag a release last.')).files).toEqual([]);

  await home.json('forget', id, '--yes');
  await home.addThread('Hello.');
  expect(home.model.of('turn').at(-1)?.text).toContain('- Tag a release last.');
});

test('it goes to the file that Codex loads, with the bullets under it', async () => {
  const { home, at, idOf } = await projectHome([
    'Before a push:\n  - lint\n    - with types\n  - test',
    'Other.',
  ]);
  const id = await idOf('Before a push');
  home.write(at('AGENTS.md'), 'Hidden.\n');
  home.write(at('AGENTS.override.md'), '');
  home.write(join(home.path, 'AGENTS.override.md'), '');
  mkdirSync(at('api'));

  expect(codesOf(await home.json('promote', id, '--yes'))).toEqual(['override-chosen']);
  await home.json('promote', id, '--to', 'global', '--yes');
  await home.json('--cwd', at('api'), 'promote', id, '--to', 'folder', '--yes');
  const files = [join(home.path, 'AGENTS.md'), at('AGENTS.override.md'), at('api', 'AGENTS.md')];
  const started = await home.withCodex((real) =>
    real.request<any>('thread/start', { cwd: at('api'), ephemeral: true }),
  );
  expect(started.instructionSources).toEqual(files);
  for (const file of files)
    expect(home.read(file)).toBe(
      '## Standing rules\n\n- Before a push:\n  - lint\n    - with types\n  - test\n',
    );
});

test('it warns exactly when the budget would be passed', async () => {
  const { home, at, idOf } = await projectHome(['Use tabs.']);
  const id = await idOf('tabs');
  const room = 32 * 1024 - '\n\n## Standing rules\n\n- Use tabs.\n'.length;
  home.write(at('AGENTS.md'), 'x'.repeat(room));
  expect(codesOf(await home.json('promote', id, '--dry-run'))).toEqual([]);
  home.write(at('AGENTS.md'), 'x'.repeat(room + 1));
  expect(codesOf(await home.json('promote', id, '--dry-run'))).toEqual(['budget-passed']);
});

test('a knowledge entry has its fields, its line in the index and no home path', async () => {
  const { home, at, idOf, remember } = await projectHome();
  remember(`Run ${at('bin', 'seed')} with ${join(home.root, 'data')} and /Users/ana/x first.`, 'Second.');
  const id = await idOf('seed');
  const flags = ['--to', 'knowledge', '--title', 'Seed [first]', '--scope', `${at('api')} only`, '--yes'];

  expect(codesOf(await home.json('promote', id, ...flags, '--no-announce'))).toEqual([
    'knowledge-unannounced',
  ]);
  expect(home.read(at('docs/agent-knowledge/seed-first.md')).replaceAll('\\', '/')).toMatch(
    /^# Seed \[first]\n\n## Conclusion\n\nRun bin\/seed with ~\/data and ~\/x first\.\n\n## Basis\n\n- Scope: api only\n- Evidence: A Codex memory.*\n- Checked: \d{4}-\d\d-\d\d\n- Recheck: By \d{4}-/,
  );
  expect((await home.json('promote', id, ...flags)).files).toEqual([at('AGENTS.md')]);
  await home.json('promote', await idOf('Second'), ...flags);
  expect(home.read(at('docs/agent-knowledge/index.md'))).toMatch(
    /\n\n- \[Seed \\\[first\\]]\(seed-first\.md\)\n- .*\(seed-first-2\.md\)\n$/,
  );
  expect((await home.json('layers')).knowledge).toMatchObject({
    announced: true,
    entries: [{ state: 'listed' }, { state: 'listed' }],
  });
});

test('a secret is refused, and one in the file is masked in the preview but kept', async () => {
  const token = `ghp_${'aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zA3'}`;
  const { home, at, idOf } = await projectHome([`The token is ${token}`, 'Use tabs.']);
  const id = await idOf('tabs');
  for (const args of [
    [await idOf('token')],
    [await idOf('token'), '--to', 'global'],
    [id, '--to', 'knowledge', '--evidence', token],
  ]) {
    const { json, stderr } = await home.cli('--json', 'promote', ...args, '--yes');
    expect(json.error.code).toBe('contains-secret');
    expect(stderr).not.toContain(token);
  }
  expect(home.files(home.project)).toEqual([]);
  home.write(at('AGENTS.md'), `${token}\n`);
  expect(JSON.stringify(await home.cli('--json', 'promote', id, '--yes'))).not.toContain(token);
  expect(home.read(at('AGENTS.md'))).toContain(token);
});

test('a file that changed since the preview is not written, and neither are the others', async () => {
  const { home, at, idOf } = await projectHome(['Use tabs.']);
  const host = await home.connect();
  const promotion = { id: await idOf('tabs'), to: 'knowledge', announce: true };
  const { fingerprint } = await host.request('memories/promotePreview', promotion);
  home.write(at('AGENTS.md'), 'Written meanwhile.\n');
  await expect(host.request('memories/promote', { ...promotion, fingerprint })).rejects.toThrow(
    'changed since the preview',
  );
  expect(home.files(home.project)).toEqual(['AGENTS.md']);
  expect(home.read(at('AGENTS.md'))).toBe('Written meanwhile.\n');
});

test('files that cannot take the text, and folders that are no project, are refused', async () => {
  const { home, at, idOf } = await projectHome(['Use tabs.']);
  const id = await idOf('tabs');
  const failure = async (...args: string[]) =>
    (await home.cli('--json', ...args, 'promote', id, '--yes')).json.error?.code;
  for (const bytes of [Buffer.from('Caf\xE9', 'latin1'), Buffer.from('Text', 'utf16le')]) {
    home.write(at('AGENTS.md'), bytes);
    expect(await failure()).toBe('file-not-text');
    expect(readFileSync(at('AGENTS.md'))).toEqual(bytes);
  }
  home.write(at('AGENTS.md'), 'Text.\n');
  chmodSync(at('AGENTS.md'), 0o444);
  expect(await failure()).toBe('config-readonly');
  for (const folder of [home.root, home.storeRoot, at('nowhere')])
    expect(await failure('--cwd', folder)).toBe('no-project');
});

withLinks.each([
  ['AGENTS.md', '../outside/rules.md', 'project'],
  ['AGENTS.md', '../outside/new.md', 'project'],
  ['AGENTS.md', '.git/HEAD', 'project'],
  ['docs', '../outside', 'knowledge'],
  ['docs/agent-knowledge', '../../outside/new', 'knowledge'],
  ['docs/agent-knowledge/index.md', '../../../outside/rules.md', 'knowledge'],
])('the link %s to %s is not followed', async (link, target, to) => {
  const { home, at, idOf } = await projectHome(['Use tabs.']);
  const outside = join(home.root, 'outside');
  home.write(join(outside, 'rules.md'), 'Theirs.\n');
  mkdirSync(dirname(at(link)), { recursive: true });
  symlinkSync(target, at(link));
  const { json } = await home.cli('--json', 'promote', await idOf('tabs'), '--to', to, '--yes');
  expect(json.error.code).toBe('link-leaves-project');
  expect(home.files(outside)).toEqual(['rules.md']);
  expect(home.read(join(outside, 'rules.md'))).toBe('Theirs.\n');
  expect(existsSync(at('docs/agent-knowledge/use-tabs.md'))).toBe(false);
});

withLinks('a link inside the project, and the user’s own global link, stay links', async () => {
  const { home, at, idOf } = await projectHome(['Use tabs.']);
  const places = [
    ['project', at('AGENTS.md'), at('RULES.md')],
    ['global', join(home.path, 'AGENTS.md'), join(home.root, 'dotfiles.md')],
  ] as const;
  for (const [to, link, target] of places) {
    home.write(target, 'Old.\n');
    symlinkSync(target, link);
    const { warnings } = await home.json('promote', await idOf('tabs'), '--to', to, '--yes');
    expect(warnings).toEqual([{ code: 'link-followed', file: link, target }]);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(home.read(target)).toBe('Old.\n\n## Standing rules\n\n- Use tabs.\n');
  }
});
