import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { agentKeys, memoryKeys } from '../../host/protocol/config-keys.ts';
import { parseToml, valueAt } from '../../host/toml/parse.ts';
import type { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { Editor } from '../support/editor.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { styles, tomlText } from '../support/toml-text.ts';

let home: TestHome;
let editor: Editor;
let real: CodexDriver;

beforeAll(async () => {
  home = await makeHome();
  real = await home.startCodex();
  editor = new Editor(await home.connect(), home.configPath);
});

/** What the real Codex makes of this user config; undefined if it rejects it. */
async function loaded(text: string) {
  writeFileSync(home.configPath, text);
  return (await real.request<any>('config/read', { cwd: home.project }).catch(() => undefined))?.config;
}

const labels = (items: any[]) => items.map(({ label }) => label);

describe('diagnostics and their fixes', () => {
  test.each([
    [
      'duplicate-table',
      '[memories]',
      '[memories]\nuse_memories = true\n\n[tui]\n\n[memories]\n# why\nmax_unused_days = 3\n',
      '[memories]\nuse_memories = true\n# why\nmax_unused_days = 3\n\n[tui]\n',
    ],
    [
      'duplicate-table',
      '[features]',
      'features.apps = false\r\n\r\n[features]\r\nmemories = true\r\n',
      'features.apps = false\r\nfeatures.memories = true\r\n',
    ],
    ['old-name', 'memory_tool', '[features]\nmemory_tool = true # c\n', '[features]\nmemories = true # c\n'],
    [
      'old-name',
      'memory_tool',
      '[features]\nmemories = false\nmemory_tool = true\n',
      '[features]\nmemories = true\n',
    ],
    [
      'old-name',
      'max_threads',
      'agents = { max_threads = 3 }',
      'agents = { max_concurrent_threads_per_session = 3 }',
    ],
    ['misspelt-key', 'use_memory', 'memories.use_memory = false', 'memories.use_memories = false'],
    ['misspelt-key', 'useMemories', '[memories]\nuseMemories = false', '[memories]\nuse_memories = false'],
    ['misspelt-key', 'memory', '[memory]\nuse_memories = false', '[memories]\nuse_memories = false'],
    ['misspelt-key', 'memory', '[features]\nmemory = true', '[features]\nmemories = true'],
    [
      'misplaced-key',
      'enabled',
      '[memories]\nenabled = true\n',
      '[memories]\n\n[features]\nmemories = true\n',
    ],
    [
      'misplaced-key',
      'use_memories',
      'use_memories = false\n[memories]\n',
      '[memories]\nuse_memories = false\n',
    ],
    ['not-a-table', 'true', 'memories = true\n', '[features]\nmemories = true\n'],
    ['wrong-type', '"true"', '# 😀\nfeatures.memories = "true"', '# 😀\nfeatures.memories = true'],
    ['wrong-type', '6.0', 'memories.max_unused_days = 6.0', 'memories.max_unused_days = 6'],
    ['wrong-type', '[]', '[memories]\nuse_memories = []\n', '[memories]\n'],
    ['clamped', '500', 'memories.min_rollout_idle_hours = 500', 'memories.min_rollout_idle_hours = 48'],
    ['unknown-key', 'colour', '[memories]\ncolour = 1\n', '[memories]\n'],
    [
      'no-effort',
      'default_subagent_model',
      '[agents]\ndefault_subagent_model = "m"\n',
      '[agents]\ndefault_subagent_model = "m"\ndefault_subagent_reasoning_effort = "medium"\n',
    ],
  ])('%s at %s', async (code, underlined, before, after) => {
    const diagnostics = await editor.show(before);
    expect(diagnostics).toMatchObject([{ code, underlined }]);
    const [fix] = await editor.fixes(diagnostics[0]);
    expect(editor.edited(fix.edit.changes[editor.uri])).toBe(after);
    expect(await editor.show(after)).toEqual([]);
    expect(await loaded(after)).toBeDefined();
  });

  test('two tables that disagree can be merged either way', async () => {
    const [twice] = await editor.show('[features]\nmemories = true\n[features]\nmemories = false\n');
    const texts = (await editor.fixes(twice)).map((fix) => editor.edited(fix.edit.changes[editor.uri]));
    expect(texts).toEqual(['[features]\nmemories = false\n', '[features]\nmemories = true\n']);
  });

  test('an untrusted project’s file says so, until the fix is saved', async () => {
    const own = await makeHome();
    const path = join(own.project, '.codex', 'config.toml');
    own.write(path, 'memories.use_memories = false\n');
    const project = new Editor(await own.connect(), path);
    const diagnostics = await project.show(own.read(path));
    expect(diagnostics).toMatchObject([{ code: 'project-untrusted' }]);
    const useMemories = () =>
      own.withCodex(
        async (driver) =>
          (await driver.request<any>('config/read', { cwd: own.project })).config.memories?.use_memories,
      );
    expect(await useMemories()).toBeUndefined();

    const [fix] = await project.fixes(diagnostics[0]);
    expect(fix.isPreferred).toBe(false);
    const user = TextDocument.create('', 'toml', 0, readFileSync(own.configPath, 'utf8'));
    writeFileSync(
      own.configPath,
      TextDocument.applyEdits(user, fix.edit.changes[pathToFileURL(own.configPath).href]),
    );
    await expect.poll(() => project.diagnostics).toEqual([]);
    expect(await useMemories()).toBe(false);
  });

  test('a config.toml that is not Codex’s is left alone', async () => {
    const cargo = new Editor(await home.connect(), join(home.project, '.cargo', 'config.toml'));
    expect(await cargo.show('[memories]\n[memories]\n')).toEqual([]);
    expect(await cargo.ask('completion', '[memories]\n|')).toEqual([]);
  });

  test('are translated with the editor’s bundle', async () => {
    const bundle = join(home.root, 'bundle.json');
    home.write(
      bundle,
      JSON.stringify({ '{name} must be true or false.': '{name} muss true oder false sein.' }),
    );
    const german = new Editor(await home.connect({ env: { CODEX_MEMORIES_L10N: bundle } }), home.configPath);
    expect(await german.show('features.memories = 1')).toMatchObject([
      { message: 'features.memories muss true oder false sein.' },
    ]);
  });
});

describe('against the real Codex', () => {
  const everyKey = codex.stores.length > 1;

  test('our tables hold the keys that it knows', async () => {
    const { memories, agents } = await loaded('[memories]\n[agents]\n');
    const ours = [Object.keys(memoryKeys).toSorted(), Object.keys(agentKeys).toSorted()];
    const theirs = [Object.keys(memories).toSorted(), Object.keys(agents).toSorted()];
    expect(ours).toEqual(everyKey ? theirs : theirs.map((keys) => expect.arrayContaining(keys)));
  });

  test('none of its other keys and features is taken for a slip', async () => {
    const keys = Object.keys(await loaded('')).filter(
      (key) => !['features', 'memories', 'agents', 'profile'].includes(key),
    );
    const { data } = await real.request<any>('experimentalFeature/list', { limit: 1000 });
    const features = [...new Set(data.map(({ name }: any) => `"${name}" = true`)), 'memories_v3 = true'];
    expect(Math.min(keys.length, features.length)).toBeGreaterThan(50);
    const diagnostics = await editor.show(
      [...keys.map((key) => `${key} = {}`), '[features]', ...features].join('\n'),
    );
    expect(diagnostics.filter(({ code }) => code !== 'wrong-type')).toEqual([]);
  });

  test('what we call an error it rejects or ignores, and what it rejects or ignores we flag', async () => {
    const known = await loaded('[memories]\n[agents]\n');
    const paths = [
      ['features', 'memories'],
      ...['memories', 'agents'].flatMap((table) => Object.keys(known[table]).map((key) => [table, key])),
    ];
    const slips = fc.constantFrom<(name: string) => string>(
      ...Array.from({ length: 4 }, () => (name: string) => name),
      (name) => name.slice(0, -1),
      (name) => name.toUpperCase(),
      (name) => `${name}s`,
    );
    const values = fc.constantFrom(
      'true',
      'true',
      '0',
      '3',
      '-1',
      '9_999',
      '3.0',
      '"v1"',
      '"high"',
      '""',
      '[1]',
      '1979-05-27',
    );
    const outcomes = new Set<string>();
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(...paths),
        slips,
        values,
        styles,
        async ([table, key], slip, value, style) => {
          const path = [table!, slip(key!)];
          const text = tomlText({ [table!]: { [path[1]!]: value } }, { ...style, bom: false });
          const config = await loaded(text);
          // Codex echoes any name under [features], so there the effect counts.
          const ignored =
            config &&
            valueAt(config, table === 'features' ? [table, key!] : path) !==
              valueAt(parseToml(text).table, path);
          const errors = (await editor.show(text)).filter(({ severity }) => severity === 1);
          outcomes.add(!config ? 'rejected' : ignored ? 'ignored' : 'taken');
          expect(errors.length > 0, text).toBe(!config || ignored);
        },
      ),
      { numRuns: Number(process.env.TEST_RUNS ?? 250), endOnFailure: true },
    );
    expect(outcomes.size).toBe(3);
  });
});

describe('completion', () => {
  test.each([
    [
      '[memories]\nuse_memories = true\ngen|\n[tui]',
      'generate_memories',
      '[memories]\nuse_memories = true\ngenerate_memories = \n[tui]',
    ],
    ['memories.|', 'version', 'memories.version = '],
    ['memories = { use_memories = true, ver| }', 'version', 'memories = { use_memories = true, version =  }'],
    ['[features]\r\nmem|ry = true\r\n', 'memories', '[features]\r\nmemories = true\r\n'],
    ['[memories]\nversion = "|"', '"v2"', '[memories]\nversion = "v2"'],
    ['[agents]\nenabled = |', 'false', '[agents]\nenabled = false'],
    ['broken = \n[mem|]', 'memories', 'broken = \n[memories]'],
    ['broken = \n[agents]\n|', 'enabled', 'broken = \n[agents]\nenabled = '],
  ])('%j offers %s', async (marked, label, after) => {
    const item = (await editor.ask('completion', marked)).find((each: any) => each.label === label);
    expect(editor.edited([item.textEdit])).toBe(after);
  });

  test('leaves out what is there already', async () => {
    expect(labels(await editor.ask('completion', '[memories]\nx|\nuse_memories = true'))).not.toContain(
      'use_memories',
    );
    expect(labels(await editor.ask('completion', '[memories]\n[|'))).toEqual(['features', 'agents']);
  });

  test.each([
    '[tui]\n|',
    '[memories]\n# use|',
    '[memories]\nextract_model = """\nuse|\n"""',
    '[agents.mine]\n|',
  ])('is silent in %j', async (marked) => {
    expect(await editor.ask('completion', marked)).toEqual([]);
  });
});

describe('hover', () => {
  const hover = async (marked: string) => (await editor.ask('hover', marked))?.contents.value;

  test('gives the meaning, range, default and effective value', async () => {
    const text = (await hover('[memories]\nmin_rol|lout_idle_hours = 100')).replaceAll('\\', '');
    expect(text).toMatch(/must be idle[^]*from 1 to 48[^]*Default: 6[^]*In effect: 48 \(this file\)/);
  });

  test('in a profile gives the value under that profile', async () => {
    const profile = new Editor(await home.connect(), join(home.path, 'work.config.toml'));
    const { contents } = await profile.ask('hover', 'memories.use|_memories = false');
    expect(contents.value.replaceAll('\\', '')).toContain('In effect: false (this file)');
  });

  test('keeps a value from becoming a link', async () => {
    expect(await hover('memories.extract|_model = "[a](command:b)"')).toContain('\\[a\\]\\(command\\:b\\)');
  });

  test('is silent on a namesake in another table', async () => {
    expect(await hover('[mcp_servers.a]\nena|bled = true')).toBeUndefined();
  });
});
