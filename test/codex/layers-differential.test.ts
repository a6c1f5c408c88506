import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { stringify } from 'smol-toml';
import { expect, test } from 'vitest';
import { configOf } from '../../host/codex/config-layers.ts';
import { chainOf, loadedText } from '../../host/codex/instructions.ts';
import { Host } from '../../host/core/host.ts';
import { settingsToml } from '../../scripts/sandbox/sandbox-config.ts';
import { makeHome, type TestHome } from '../support/index.ts';

const contents = {
  rule: 'Use tabs.\n',
  empty: '',
  blank: ' \r\n\t\u0085\u3000',
  bomOnly: '\uFEFF',
  windows: '\uFEFF# 規則\r\n\r\n- タブを使う\r\n',
  late: `${' '.repeat(40)}Late.\n`,
  large: 'A long rule.\n'.repeat(1500),
  latin1: Buffer.from('Caf\xE9.\n', 'latin1'),
};
const links = process.platform === 'win32' ? [] : ['link', 'dangling'];
const entry = fc.option(fc.constantFrom('rule', 'large', 'folder', ...links, ...Object.keys(contents)), {
  freq: 2,
});
const files = fc.record({
  'AGENTS.override.md': fc.option(entry, { freq: 2 }),
  'AGENTS.md': entry,
  'TEAM.md': entry,
});
const keys = fc.record(
  {
    project_doc_max_bytes: fc.constantFrom(0, 10, 11, 20, 30, 19_500, 50_000),
    project_doc_fallback_filenames: fc.constantFrom(
      [],
      ['TEAM.md'],
      [' TEAM.md ', ''],
      ['AGENTS.md', 'TEAM.md'],
    ),
  },
  { requiredKeys: [] },
);
const folder = fc.record({
  files,
  marker: fc.constantFrom(null, null, null, '.git/HEAD', '.git/HEAD', '.git/stub', '.hg'),
  trust: fc.constantFrom(null, null, null, null, 'trusted', 'trusted', 'untrusted'),
  config: fc.option(keys, { freq: 2 }),
});
const tree = fc.record({
  global: files,
  config: keys,
  markers: fc.constantFrom(null, null, null, [], ['.hg'], ['.hg', '.git']),
  rooted: fc.constantFrom(true, true, false),
  folders: fc.array(folder, { minLength: 1, maxLength: 4 }),
});

function plant(home: TestHome, where: string, kinds: Record<string, string | null>) {
  mkdirSync(where, { recursive: true });
  for (const [name, kind] of Object.entries(kinds)) {
    const path = join(where, name);
    rmSync(path, { recursive: true, force: true });
    if (kind === 'folder') mkdirSync(path);
    else if (kind === 'link' || kind === 'dangling') symlinkSync(join(home.root, kind), path);
    else if (kind) home.write(path, contents[kind as keyof typeof contents]);
  }
}

test('the chain equals the instructionSources of the real Codex over generated trees', async () => {
  const home = await makeHome({ enabled: false });
  home.write(join(home.root, 'link'), 'Linked.\n');
  const real = await home.startCodex();
  const states = new Set<string>();
  let run = 0;
  await fc.assert(
    fc.asyncProperty(tree, async ({ global, config, markers, rooted, folders }) => {
      let cwd = join(home.root, `tree${run++}`);
      if (rooted) home.write(join(cwd, 'in', '.git', 'HEAD'), 'ref: refs/heads/main\n');
      const projects: Record<string, object> = {};
      for (const each of folders) {
        cwd = join(cwd, 'in');
        plant(home, cwd, each.files);
        if (each.marker) home.write(join(cwd, each.marker), 'ref: refs/heads/main\n');
        if (each.config) home.write(join(cwd, '.codex', 'config.toml'), stringify(each.config));
        if (each.trust) projects[cwd] = { trust_level: each.trust };
      }
      plant(home, home.path, global);
      const own = { ...config, projects, ...(markers && { project_root_markers: markers }) };
      home.writeConfig(settingsToml({ enabled: false, config: own }, cwd));

      const started = await real.request<any>('thread/start', {
        cwd,
        ephemeral: true,
        sandbox: 'read-only',
        config: { thread_unload_delay_secs: 0 },
      });
      await real.request('thread/unsubscribe', { threadId: started.thread.id });
      const host = new Host({ home: home.path }, home.env);
      const chain = chainOf(host, configOf(host, cwd));
      expect(chain.instructions.map(({ path }) => path)).toEqual(started.instructionSources);
      for (const { state } of chain.instructionFiles) states.add(state);
    }),
    { numRuns: 150 },
  );
  expect([...states].toSorted()).toEqual(['cut', 'empty', 'hidden', 'loaded', 'past-budget', 'untrusted']);
}, 300_000);

test('the cut is at the byte where the text that Codex sends ends', async () => {
  const home = await makeHome({ enabled: false });
  const cwd = join(home.project, 'api');
  const rules = (name: string) =>
    Array.from({ length: 2000 }, (_, line) => `${name} ${line + 1}.\n`).join('');
  home.write(join(home.project, '.git', 'HEAD'), 'ref: refs/heads/main\n');
  home.write(join(home.path, 'AGENTS.md'), rules('Global'));
  home.write(join(home.project, 'AGENTS.md'), rules('Root'));
  home.write(join(cwd, 'AGENTS.md'), rules('Inner'));
  await home.addThread('Hello.', { cwd });

  const [, , inner] = (await home.json('--cwd', cwd, 'layers')).instructions;
  const sent = JSON.stringify(home.model.of('turn').at(-1)?.body);
  expect(inner.state).toBe('cut');
  expect(sent).toContain(JSON.stringify(`${loadedText(inner).slice(-100)}\n</INSTRUCTIONS>`).slice(1, -1));
  expect(sent).toContain(`Inner ${inner.cutLine - 1}.\\n`);
  expect(sent).not.toContain(`Inner ${inner.cutLine}.\\n`);
});
