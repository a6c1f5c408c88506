import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeHome } from '../support/index.ts';

const flat = (entries) => entries.flatMap((entry) => (entry.children ? flat(entry.children) : entry));
const read = (host, file) =>
  host.request('memories/readFile', { folder: 'v1', file }).then(
    ({ base64 }) => Buffer.from(base64, 'base64'),
    (error) => error.data.code,
  );

async function plantedHome(sample = 'v1-clean') {
  const home = await makeHome({ store: 'v1' });
  home.plant(sample);
  return home;
}

test('each file says what it is', async () => {
  const home = await plantedHome();
  home.write('shopping-list.md', 'milk');
  home.write('.git/HEAD', 'ref');
  const { folders } = await (await home.connect()).request('memories/folders');

  expect(folders).toMatchObject([{ name: 'v1', root: home.storeRoot, active: true }]);
  expect(flat(folders[0].children).map((entry) => entry.role)).toEqual([
    'durable',
    'note',
    'chronicle',
    'summary',
    'recent',
    'evidence',
    'evidence',
    'evidence',
    'unloaded',
    'skill',
  ]);
});

test('no path and no link leads out of the folder', async () => {
  const home = await plantedHome();
  symlinkSync(home.configPath, join(home.storeRoot, 'out.md'));
  symlinkSync(home.path, join(home.storeRoot, 'up'));
  symlinkSync('MEMORY.md', join(home.storeRoot, 'alias.md'));
  const host = await home.connect();

  for (const file of [
    '../config.toml',
    'skills/../../config.toml',
    home.configPath,
    'up/config.toml',
    '..\\config.toml',
  ]) {
    expect(await read(host, file)).toBe('file-not-found');
  }
  expect(await read(host, 'out.md')).toBe('link-not-followed');
  expect(String(await read(host, 'alias.md'))).toBe(home.read('MEMORY.md'));
  await expect(
    host.request('memories/readFile', { folder: '..', file: 'config.toml' }),
  ).rejects.toMatchObject({
    data: { code: 'bad-request' },
  });
});

test('a huge file, a pipe and deep nesting are refused alone, and invalid UTF-8 is kept', async () => {
  const home = await plantedHome();
  const bytes = Buffer.from([0x2d, 0x20, 0xff, 0xfe, 0x0d, 0x0a]);
  writeFileSync(join(home.storeRoot, 'odd.md'), bytes);
  truncateSync(join(home.storeRoot, 'raw_memories.md'), 100 * 2 ** 20);
  home.write(`${'d/'.repeat(40)}deep.md`, 'deep');
  if (process.platform !== 'win32') execFileSync('mkfifo', [join(home.storeRoot, 'pipe.md')]);
  const host = await home.connect({ env: { NODE_OPTIONS: '--max-old-space-size=64' } });

  const { folders } = await host.request('memories/folders');
  const problems = flat(folders[0].children).flatMap((entry) => entry.problem?.code ?? []);
  expect(problems).toEqual([
    'too-deep',
    ...(process.platform === 'win32' ? [] : ['not-a-file']),
    'too-large',
  ]);
  expect(await read(host, 'raw_memories.md')).toBe('too-large');
  expect(await read(host, 'odd.md')).toEqual(bytes);
});

test('the folder stays readable while the config is broken', async () => {
  const home = await plantedHome();
  writeFileSync(home.configPath, '[memories]\n[memories]\n');
  const host = await home.connect();
  await expect(host.request('memories/status')).rejects.toMatchObject({
    data: { code: 'config-invalid', line: 2 },
  });
  expect(String(await read(host, 'MEMORY.md'))).toBe(home.read('MEMORY.md'));
});

test('changes are announced from before the home exists until after it is replaced', async () => {
  const home = await makeHome();
  const later = join(home.root, 'not', 'yet', 'there');
  const host = await home.connect({ args: ['--home', later] });
  const files = async () =>
    flat((await host.request('memories/folders')).folders[0].children).map((entry) => entry.file);
  const announced = async (topic, action) => {
    const earlier = host.notifications.length;
    action();
    await expect
      .poll(() => host.notifications.slice(earlier).flatMap(({ params }) => params.topics))
      .toContain(topic);
  };
  const put = (file, text) => {
    mkdirSync(join(later, file, '..'), { recursive: true });
    writeFileSync(join(later, file), text);
  };

  expect(await files()).toEqual([]);
  expect(existsSync(join(home.root, 'not'))).toBe(false);
  await announced('config', () => put('config.toml', 'features.memories = true\n'));
  expect((await host.request('memories/status')).enabled).toBe(true);
  await announced('store', () => put('memories_v2/extensions/ad_hoc/notes/a.md', 'a'));
  await expect.poll(files).toEqual(['extensions/ad_hoc/notes/a.md']);
  await announced('store', () => put('memories_v2/extensions/ad_hoc/notes/b.md', 'b'));
  await expect.poll(files).toHaveLength(2);
  await announced('store', () => rmSync(join(later, 'memories_v2'), { recursive: true }));
  await expect.poll(files).toEqual([]);
  await announced('config', () => renameSync(later, `${later}-old`));
  await announced('store', () => put('memories/MEMORY.md', 'back'));
  await expect.poll(files).toEqual(['MEMORY.md']);
});

test('a symlinked store and config are followed where they really are', async () => {
  const home = await plantedHome();
  for (const path of [home.storeRoot, home.configPath]) {
    const real = join(home.root, 'dotfiles', path.slice(home.path.length));
    mkdirSync(join(real, '..'), { recursive: true });
    renameSync(path, real);
    symlinkSync(real, path);
  }
  const host = await home.connect();
  const edit = (file, text) => host.after(() => writeFileSync(join(home.root, 'dotfiles', file), text));

  await host.request('memories/status');
  expect((await edit('config.toml', 'features.memories = false\n')).topics).toContain('config');
  await edit('memories/MEMORY.md', 'edited');
  await expect.poll(async () => String(await read(host, 'MEMORY.md'))).toBe('edited');
});

test('a thread of the real Codex is announced', async () => {
  const home = await makeHome();
  const host = await home.connect();
  const id = await home.addThread('Hello.');
  await expect
    .poll(() => host.received('memories/changed').flatMap(({ topics }) => topics))
    .toContain('threads');
  expect((await host.request('memories/threads', { all: true })).threads).toMatchObject([{ id }]);
});
