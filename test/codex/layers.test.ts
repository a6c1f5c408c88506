import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectHome, roleToml } from '../support/layers.ts';

test('every layer is shown with what Codex makes of it, and looking creates nothing', async () => {
  const { home, at } = await projectHome(['Use tabs.'], {
    trusted: true,
    config: {
      model: 'mine',
      agents: { max_threads: 5 },
      mcp_servers: { db: { command: 'db', env: { PIN: 'hunter' } } },
    },
  });
  home.write(at('AGENTS.md'), 'Read docs/agent-knowledge/index.md.\n');
  home.write(at('api', 'AGENTS.override.md'), '');
  home.write(at('api', 'AGENTS.md'), 'Hidden.\n');
  home.write(
    at('docs/agent-knowledge/index.md'),
    '\uFEFF- [A](<a b.md>)\r\n- [Gone](gone.md#top)\r\n- [Web](https://example.org/x.md)\r\n',
  );
  home.write(at('docs/agent-knowledge/a b.md'), '\uFEFF# 規則\r\n');
  home.write(at('docs/agent-knowledge/more/stray.md'), 'No heading.\n');
  home.write(at('.codex', 'config.toml'), 'model = "ours"\nagents.max_concurrent_threads_per_session = 2\n');
  home.write(at('.codex', 'agents', 'one.toml'), roleToml('helper', 'model = "small"\n'));
  home.write(at('.codex', 'agents', 'two.toml'), 'name = "half"\n');
  home.write(join(home.path, 'agents', 'mine.toml'), roleToml('helper'));
  const before = home.files(home.root);

  const layers = await home.json('--cwd', at('api'), 'layers');
  expect(layers.instructions.map(({ path }: any) => path)).toEqual([at('AGENTS.md')]);
  expect(layers.instructionFiles).toMatchObject([
    { state: 'loaded' },
    { state: 'empty' },
    { state: 'hidden', hiddenBy: at('api', 'AGENTS.override.md') },
  ]);
  expect(layers.knowledge).toMatchObject({
    announced: true,
    entries: [
      { title: '規則', state: 'listed' },
      { title: 'gone.md', state: 'missing' },
      { title: 'stray.md', state: 'unlisted' },
    ],
  });
  expect(layers.summary).toMatchObject({ withheld: null, cut: null });
  expect(layers.roles).toMatchObject([
    { name: 'helper', state: 'loaded', problems: [], model: { value: 'small', from: 'role' } },
    { name: 'half', state: 'invalid', problems: [{ key: 'developer_instructions' }, { key: 'description' }] },
    { name: 'helper', state: 'replaced', model: { value: 'ours', from: 'parent' } },
  ]);
  expect(layers.subagents.limit).toMatchObject({ value: 2, origin: 'project' });

  const { stdout } = await home.cli('--cwd', at('api'), 'layers');
  expect(stdout).toContain('model = "ours"\n');
  expect(stdout).toContain('model = "mine"  overridden by project config');
  expect(stdout).toContain('agents.max_threads = 5  overridden by project config');
  expect(stdout).toContain('mcp_servers.db.env.PIN\n');
  expect(JSON.stringify(layers)).not.toContain('hunter');
  expect(home.files(home.root)).toEqual(before);
});

test('an untrusted project and a broken config are named', async () => {
  const { home, at } = await projectHome([], {});
  home.write(at('.codex', 'agents', 'one.toml'), roleToml('helper'));
  expect((await home.json('layers')).roles).toMatchObject([
    { state: 'untrusted', problems: [{ code: 'project-ignored' }] },
  ]);
  home.writeConfig('[agents\n');
  expect(await home.json('layers')).toMatchObject({ problems: [{ code: 'config-invalid' }], summary: null });
});

test('a running host tells of new instructions and knowledge', async () => {
  const { home, at } = await projectHome();
  home.write(at('.codex', 'config.toml'), '');
  const host = await home.connect();
  await host.request('memories/layers', {});
  for (const file of ['AGENTS.md', 'docs/agent-knowledge/index.md', '.codex/agents/new.toml'])
    expect((await host.after(() => home.write(at(file), 'x = 1\n'))).topics).toContain('layers');
});
