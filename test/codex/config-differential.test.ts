import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { configProblem } from '../../host/codex/config-check.ts';
import { configOf, winnerOf } from '../../host/codex/config-layers.ts';
import { storesOf } from '../../host/codex/stores.ts';
import { Host } from '../../host/core/host.ts';
import { memoryKeys, settingKeys } from '../../host/protocol/config-keys.ts';
import { clamped } from '../../host/protocol/config-values.ts';
import { resolveSettings } from '../../host/settings/resolve.ts';
import { CodexDriver } from '../../scripts/sandbox/codex-driver.ts';
import { codex, makeHome, type TestHome } from '../support/index.ts';
import { codexSeesSystemFiles, systemConfig } from '../support/system-config.ts';
import { styles, type Tables, tomlText } from '../support/toml-text.ts';

const origins: Record<string, string> = {
  system: 'system',
  user: 'user',
  project: 'project',
  legacyManagedConfigTomlFromFile: 'managed',
};
const fileOf = (name: any) => name.file ?? join(name.dotCodexFolder, 'config.toml');

const rarelyWrong = (...right: string[]) =>
  fc.oneof(
    { arbitrary: fc.constantFrom(...right), weight: 80 },
    fc.constantFrom('"yes"', '6.0', '-1', '[]', 'true'),
  );
const some = (keys: Record<string, fc.Arbitrary<string>>) =>
  fc
    .record(keys, { requiredKeys: [] })
    .chain((all) =>
      fc
        .subarray(Object.entries(all), { maxLength: Math.min(4, Object.keys(all).length) })
        .map(Object.fromEntries),
    );

const flag = rarelyWrong('true', 'false');
const byType = {
  boolean: flag,
  integer: rarelyWrong('0', '7', '+48', '5_000', '0x10'),
  string: rarelyWrong('"m"', "'模型'"),
  choice: rarelyWrong('"v1"', '"v2"'),
};
const newerKeys = ['version', 'dual_write', 'consolidation_service_tier'];
const knownKeys = settingKeys.filter((key) => codex.stores.length > 1 || !newerKeys.includes(key));
const features = fc.oneof(
  some({ memories: flag }),
  some({ memories: flag }),
  some({ memories: flag, memory_tool: flag }),
);
const memories = fc.oneof(
  some(Object.fromEntries(knownKeys.map((key) => [key, byType[memoryKeys[key].type]]))),
  some({
    no_memories_if_mcp_or_web_search: flag,
    disable_on_external_context: flag,
    use_memories: flag,
    no_such_key: flag,
  }),
);
const layer = fc.record({ tables: fc.record({ features, memories }, { requiredKeys: [] }), style: styles });
const sometimes = <T>(arbitrary: fc.Arbitrary<T>) => fc.oneof(fc.constant(undefined), arbitrary);
const systemOnly = <T>(arbitrary: fc.Arbitrary<T>) =>
  codexSeesSystemFiles ? sometimes(arbitrary) : fc.constant(undefined);

/** A repository with a nested one, a worktree, a stray `.git`, a link to it, and a folder without git. */
const folders = [
  '',
  'repo',
  'repo/a',
  'repo/a/b',
  'repo/inner',
  'repo/stray',
  'tree',
  'tree/a',
  'plain',
  'plain/a',
  'link',
  'link/a',
];
const trustEntries = fc.dictionary(
  fc.constantFrom(...folders, 'repo', 'repo', 'repo/'),
  fc.constantFrom(
    '{ trust_level = "trusted" }',
    '{ trust_level = "trusted" }',
    '{ trust_level = "untrusted" }',
    '{}',
  ),
  { maxKeys: 5 },
);
const markers = fc.constantFrom(undefined, undefined, undefined, '[]', '["marker"]', '["marker", ".git"]');
const outer = fc.record({ layer, trustEntries, markers });
const worlds = fc.record({
  user: outer,
  system: systemOnly(outer),
  managed: systemOnly(sometimes(outer)),
  pin: systemOnly(
    sometimes(
      fc.tuple(
        fc.constantFrom('features', 'feature_requirements'),
        fc.constantFrom('memories', 'memory_tool'),
        fc.boolean(),
      ),
    ),
  ),
  projects: fc.dictionary(
    fc.constantFrom(...folders.slice(1, -2)),
    fc.oneof({ arbitrary: layer, weight: 30 }, fc.constant('[broken')),
    { minKeys: 3 },
  ),
  cwd: fc.constantFrom(...folders),
});

function layOutFolders(home: TestHome) {
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=t', '-c', 'user.email=t@example.com', ...args], {
      cwd: home.root,
      env: home.env,
      stdio: 'pipe',
    });
  git('init', 'repo');
  git('-C', 'repo', 'commit', '--allow-empty', '-m', 'first');
  git('-C', 'repo', 'worktree', 'add', '../tree');
  git('init', 'repo/inner');
  for (const folder of ['repo/a/b', 'repo/stray/.git', 'tree/a', 'plain/a', 'plain/marker', 'repo/a/marker'])
    home.addProject(folder);
  symlinkSync(join(home.root, 'repo'), join(home.root, 'link'), 'junction');
}

test('settings, origins, layers and refusals equal those of config/read', async () => {
  const home = await makeHome();
  const system = systemConfig(home);
  layOutFolders(home);
  const driver = new CodexDriver(home.env, home.project, system.command);
  home.defer(() => driver.close());
  await driver.initialize();

  const put = (file: string, text: string | undefined) =>
    text === undefined ? rmSync(file, { force: true }) : home.write(file, text);
  const outerText = (given: any) => {
    if (!given) return undefined;
    const projects = Object.fromEntries(
      Object.entries<string>(given.trustEntries).map(([folder, entry]) => [join(home.root, folder), entry]),
    );
    const tables: Tables = {
      '': given.markers ? { project_root_markers: given.markers } : {},
      ...given.layer.tables,
      projects,
    };
    return tomlText(tables, given.layer.style);
  };
  const seen = new Set<string>();

  const property = fc.asyncProperty(worlds, async (world) => {
    put(home.configPath, outerText(world.user));
    put(join(system.folder, 'config.toml'), outerText(world.system));
    put(join(system.folder, 'managed_config.toml'), outerText(world.managed));
    put(
      join(system.folder, 'requirements.toml'),
      world.pin && `[${world.pin[0]}]\n${world.pin[1]} = ${world.pin[2]}\n`,
    );
    for (const folder of folders.slice(1))
      rmSync(join(home.root, folder, '.codex'), { recursive: true, force: true });
    for (const [folder, given] of Object.entries(world.projects)) {
      put(
        join(home.root, folder, '.codex', 'config.toml'),
        typeof given === 'string' ? given : tomlText(given.tables, given.style),
      );
    }

    const cwd = join(home.root, world.cwd);
    const host = new Host({ home: home.path }, { ...home.env, ...system.env });
    const config = configOf(host, cwd);
    const theirs = await driver
      .request<any>('config/read', { cwd, includeLayers: true })
      .catch((error: Error) => error);
    if (theirs instanceof Error) {
      seen.add('refused');
      expect(configProblem(config), theirs.message).toMatchObject({ code: 'config-invalid' });
      return;
    }

    const projectLayers = theirs.layers.filter(({ name }: any) => name.type === 'project');
    expect(
      config.layers.filter(({ origin }) => origin === 'project').map(({ file, active }) => [file, active]),
    ).toEqual(projectLayers.map(({ name, disabledReason }: any) => [fileOf(name), !disabledReason]));
    const ours = resolveSettings(host, cwd);
    expect(ours.enabled).toBe(theirs.config.features.memories);
    for (const key of knownKeys) {
      const raw = theirs.config.memories?.[key] ?? undefined;
      const name = theirs.origins[`memories.${key}`]?.name;
      expect(winnerOf(config, ['memories', key])?.value, key).toBe(raw);
      expect(ours.settings[key], key).toEqual(
        raw === undefined
          ? { value: memoryKeys[key].default, origin: 'default' }
          : {
              value: clamped(memoryKeys[key], raw),
              origin: origins[name.type],
              file: fileOf(name).replace(/^\/etc\/codex/, system.folder),
            },
      );
      seen.add(ours.settings[key].origin);
    }
  });
  await fc.assert(property, { numRuns: Number(process.env.TEST_RUNS ?? 250), endOnFailure: true });
  expect([...seen]).toEqual(
    expect.arrayContaining([
      'refused',
      'default',
      'user',
      'project',
      ...(codexSeesSystemFiles ? ['system', 'managed'] : []),
    ]),
  );
});

describe('the active store is the one whose summary Codex sends', () => {
  test.each([
    [{}, []],
    [{}, ['memories']],
    [{}, ['memories', 'memories_v2']],
    [{ dual_write: false }, []],
    [{ dual_write: true }, []],
    [{ dual_write: true }, ['memories']],
    [{ version: 'v1' }, ['memories_v2']],
    [{ version: 'v2', dual_write: false }, ['memories']],
  ])('with %j and the folders %j', async (settings, present) => {
    const home = await makeHome({ memories: settings });
    for (const folder of present) mkdirSync(join(home.path, folder));
    const { active } = storesOf(new Host({ home: home.path }, home.env), home.project);
    home.write(join(active.root, 'memory_summary.md'), 'v1\nThe right store.\n');
    expect(await home.nextSummary()).toContain('The right store.');
  });
});

test.each(['config', 'variable'])(
  'the databases are where Codex puts them when a %s moves them',
  async (how) => {
    const home = await makeHome(how === 'config' ? { config: { sqlite_home: '../data' } } : {});
    home.env.CODEX_SQLITE_HOME = join(home.root, 'elsewhere');
    await home.addThread('Hello.');
    const { stateDatabase } = storesOf(new Host({ home: home.path }, home.env), home.project);
    expect(dirname(stateDatabase)).toBe(join(home.root, how === 'config' ? 'data' : 'elsewhere'));
    expect(existsSync(stateDatabase)).toBe(true);
  },
);
