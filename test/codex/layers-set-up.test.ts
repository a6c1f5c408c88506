import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectHome, roleToml } from '../support/layers.ts';

const codesOf = ({ warnings }: any) => warnings.map(({ code }: any) => code);

test('the real Codex loads what set-up adds, and a second run changes nothing', async () => {
  const { home, at } = await projectHome([], { trusted: true, enabled: false });
  const real = await home.startCodex();
  const listed = (await real.request<any>('model/list', {})).data.map(({ model }: any) => model);
  const { models } = await (await home.connect()).request('memories/models', {});
  expect(models.map(({ name }: any) => name)).toEqual(listed);

  const done = await home.json('set-up', '--model', listed[1], '--yes');
  expect(done.files).toHaveLength(6);
  expect(codesOf(done)).toEqual(['read-only-by-request']);
  await real.turn(await real.startThread({ ephemeral: true }), 'Hello.');
  const sent = JSON.stringify(home.model.of('turn').at(-1)?.body);
  const { roles } = await home.json('layers');
  expect(roles.map(({ name, effort }: any) => `${name} ${effort.value}`)).toEqual([
    'implementer medium',
    'mapper low',
    'reviewer high',
  ]);
  for (const role of roles) {
    expect(role).toMatchObject({ problems: [], model: { value: listed[1] } });
    expect(sent).toContain(role.description);
  }
  expect(sent).toContain('docs/agent-knowledge/index.md');
  expect(JSON.stringify(real.notifications)).not.toContain('agent role');
  const { config } = await real.request<any>('config/read', { cwd: at() });
  expect(config.agents.max_concurrent_threads_per_session).toBe(3);

  expect((await home.cli('layers')).stdout).toContain('asks for read-only, but Codex gives');
  expect(await home.json('set-up')).toMatchObject({ files: [], warnings: [] });
});

test('it merges into what is there, and keeps those bytes', async () => {
  const { home, at } = await projectHome();
  const config = '\uFEFF# Ours\r\n[agents]\r\nmax_depth = 1 # shallow\r\n\r\n[tui]\r\nanimations = false\r\n';
  home.write(at('.codex', 'config.toml'), config);
  home.write(at('.codex', 'agents', 'team', 'checker.toml'), roleToml('reviewer'));
  home.write(join(home.path, 'agents', 'mine.toml'), roleToml('mapper'));
  home.write(at('AGENTS.md'), '# Ours\r\n\r\nSee docs/agent-knowledge.\r\n');
  home.write(at('docs/agent-knowledge/index.md'), 'Ours.\n');

  const done = await home.json('set-up', '--yes');
  expect(codesOf(done)).toEqual(['role-would-replace', 'role-kept', 'read-only-by-request']);
  expect(done.files).toEqual(
    ['.codex/agents/mapper.toml', '.codex/agents/implementer.toml', '.codex/config.toml', 'AGENTS.md'].map(
      (file) => at(file),
    ),
  );
  expect(home.read(at('.codex', 'config.toml'))).toBe(
    config.replace('shallow\r\n', '$&max_concurrent_threads_per_session = 3\r\n'),
  );
  expect(home.read(at('AGENTS.md'))).toMatch(
    /^# Ours\r\n\r\nSee docs\/agent-knowledge\.\r\n\r\n## Subagents\r\n\r\n- .*\r\n$/,
  );
});

test('it adds only what is picked, and says what Codex will not use', async () => {
  const { home, at } = await projectHome([], {});
  home.write(at('.codex', 'config.toml'), 'agents = { max_threads = 8 }\n');
  expect(await home.json('set-up', 'limit', 'instructions')).toMatchObject({
    files: [],
    warnings: [{ code: 'limit-kept', limit: '8' }, { code: 'section-pointless' }],
  });
  expect(await home.json('set-up', 'implementer', '--yes')).toMatchObject({
    files: [at('.codex', 'agents', 'implementer.toml')],
    warnings: [{ code: 'project-ignored' }],
  });
  expect((await home.cli('--json', 'set-up', '--model', 'none', '--yes')).json.error.code).toBe(
    'model-unknown',
  );
});

test.skipIf(process.platform === 'win32')('a .codex that links to the user’s own is left alone', async () => {
  const { home, at } = await projectHome();
  symlinkSync(home.path, at('.codex'));
  const before = home.files(home.path);
  expect((await home.cli('--json', 'set-up', '--yes')).json.error.code).toBe('link-leaves-project');
  expect(home.files(home.path)).toEqual(before);
});
