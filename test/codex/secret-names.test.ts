import { existsSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryId, historyText } from '../support/curation.ts';
import { makeHome } from '../support/index.ts';
import { filesHolding } from '../support/store-state.ts';
import { Draw } from '../support/secrets/draw.ts';

const draw = new Draw('names');
const mask = '••••••••';

/** Codex itself makes the name, from a slug that holds the secret. */
async function homeWithRecap(slug, fact) {
  const home = await makeHome({ store: 'v1' });
  const text = `# Set up the mirror\n\nReusable knowledge:\n- ${fact}\n- The mirror syncs at night.`;
  home.model.on('extraction', { json: { rollout_summary: text, rollout_slug: slug, raw_memory: text } });
  await home.remember('Set up the mirror.');
  return { home, file: home.files().find((name) => name.startsWith('rollout_summaries/')) };
}

const password = draw.fill('{Word}#{W6}{D3}');
const long = draw.fill('{H64}');
const token = draw.fill('ghp_{A36}');

test.each([
  [
    'a password, which loses its capitals and signs',
    `mirror ${password} login`,
    `The password is ${password}`,
  ],
  ['a key that is cut short', `mirror_${long}`, `The API key is ${long}`],
  ['a key that Codex redacts from the text alone', `mirror_key_${long}`, `Set API_KEY=${long}`],
  ['a token that only the name has', `mirror_${token}`, 'It needs a token.'],
])('no list shows %s', async (_, slug, fact) => {
  const { home, file } = await homeWithRecap(slug, fact);
  const piece = file
    .split('-mirror_')[1]
    .replace(/^key_|^ghp_/, '')
    .slice(0, 12);
  const id = await entryId(home, 'syncs at night');
  const outputs = [];
  for (const args of [
    ['search', 'mirror'],
    ['list', '--all'],
    ['secrets'],
    ['secrets', '--review'],
    ['forget', id],
  ])
    outputs.push(await home.cli(...args));
  await home.json('forget', id, '--yes');
  const [change] = (await home.json('history')).changes;
  outputs.push(await home.cli('history', change.id));

  const printed = outputs.map(({ stdout, stderr }) => stdout + stderr);
  expect(printed[0]).toMatch(new RegExp(`^rollout_summaries/\\S+-mirror_\\w*${mask}\\S*:\\d+: `, 'm'));
  expect(printed.at(-1)).toContain('-mirror_');
  for (const output of printed) expect(output).not.toContain(piece);
  expect((await home.json('search', piece)).total).toBe(0);
});

test('`file` still opens the file, and only a name that holds a secret has a twin', async () => {
  const { home, file } = await homeWithRecap(`mirror ${password}`, `The password is ${password}`);
  const shownFile = file.replace(/mirror_.*/, `mirror_${mask}.md`);
  const { hits } = await home.json('search', 'syncs');
  expect(hits.filter((hit) => 'shownFile' in hit)).toMatchObject([{ file, shownFile }]);
  for (const hit of hits) expect(existsSync(join(home.storeRoot, hit.file))).toBe(true);

  const host = await home.connect();
  const { folders } = await host.request('memories/folders', {});
  const recaps = folders[0].children.find((entry) => entry.file === 'rollout_summaries');
  expect(recaps.children).toMatchObject([{ file, shownFile }]);
  const { memories } = await host.request('memories/list', { file: 'MEMORY.md' });
  expect(memories.find(({ evidence }) => evidence.length > 0)).toMatchObject({
    evidence: [file],
    shownEvidence: [shownFile],
  });
});

test('a message about a file that is not read masks its name, and its folder’s', async () => {
  const home = await makeHome({ store: 'v1' });
  const word = draw.fill('{word}{D4}');
  const file = `skills/${word}/SKILL.md`;
  home.write('MEMORY.md', `- password = ${word}\n`);
  home.write(file, '');
  truncateSync(join(home.storeRoot, file), 17 * 2 ** 20);
  for (const args of [['secrets'], ['search', 'x'], ['list', '--all'], ['doctor'], ['doctor', '--report']]) {
    const { stdout, stderr } = await home.cli(...args);
    expect(stdout + stderr, args.join(' ')).not.toContain(word);
  }
  expect((await home.json('search', 'x')).problems).toMatchObject([{ name: `skills/${mask}/SKILL.md` }]);
  const host = await home.connect();
  const error = await host.request('memories/readFile', { folder: 'v1', file }).catch((failure) => failure);
  expect(JSON.stringify(error)).toContain(`skills/${mask}/SKILL.md`);
});

test('a scrub moves a recap that has the secret in its name alone, and the name does not come back', async () => {
  const { home, file } = await homeWithRecap(`mirror ${password}`, 'It needs a login.');
  const slug = file.split('-mirror_')[1].replace('.md', '');
  home.write('MEMORY.md', `${home.read('MEMORY.md')}\n- The password is ${password}\n`);
  expect(filesHolding(home.storeRoot, slug)).not.toEqual([]);
  const traces = () => [
    ...home.files().filter((name) => name.includes(slug)),
    ...filesHolding(home.storeRoot, slug),
  ];

  await home.json('forget', await entryId(home, 'It needs a login.'), '--yes');
  await home.json('undo', '--yes');

  const scrubbed = await home.json('secrets', '--scrub', '--yes');
  expect(traces()).toEqual([]);
  const { changes } = await home.json('history');
  const diffs = await Promise.all(changes.map(({ id }) => home.json('history', id)));
  expect(JSON.stringify(diffs)).toContain('-mirror_redacted.md');
  expect(JSON.stringify([scrubbed, diffs, await historyText(home)])).not.toContain(slug);
  expect(filesHolding(join(home.path, 'codex-memories'), slug)).toEqual([]);
  await home.runPipeline();
  expect(traces()).toEqual([]);
  expect(await home.nextSummary()).toContain('The mirror syncs at night.');
});
