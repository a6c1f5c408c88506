import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import type { Entry } from '../../host/protocol/memories.ts';
import { makeHome, type TestHome } from '../support/index.ts';
import { openWorkbench } from '../support/workbench/index.ts';

const markup = '$(bug) **bold** [link](command:workbench.action.files.newUntitledFile) <img src=x>';
const token = `ghp_${randomBytes(18).toString('hex')}`;

let home: TestHome;
let code: Awaited<ReturnType<typeof openWorkbench>>;
let threadId: string;

beforeAll(async () => {
  home = await makeHome({ store: 'v1' });
  threadId = await home.addThread(`Quokka ${markup}`, { idleHours: 50, name: `Title ${markup}` });
  await home.runPipeline();
  const [summary, memory] = [home.read('memory_summary.md'), home.read('MEMORY.md')];
  home.plant('v1-clean');
  home.write('memory_summary.md', `${summary}\n### /code/elsewhere\n\n- A rule of another project\n`);
  home.write(
    'MEMORY.md',
    `${memory}\n${home.read('MEMORY.md')}\n- Push with ${token}\n- 先打一张试试 ＡＢＣ\n`,
  );
  code = await openWorkbench(home);
});

const position = () => code.page.locator('[id="status.editor.selection"]').innerText();
const lineOf = (file: string, words: string) =>
  home
    .read(file)
    .split('\n')
    .findIndex((line) => line.includes(words)) + 1;

async function openView() {
  await code.run('Codex Memories: Show Memories');
  return (await code.view('Memories')).maximize();
}

test('an entry leads to its line and its source thread, and markup stays text', async () => {
  const view = await openView();
  await view.toolbar('Collapse All');
  await view.expand('this project', 'User preferences', 'Quokka');
  await expect
    .poll(() => view.rows())
    .toEqual(expect.arrayContaining([`Quokka ${markup} 2 days ago`, `Title ${markup} 2 days ago`]));
  await code.screenshot('memories-view');
  expect((await view.tooltip('Quokka')).replaceAll('\u200b', '')).toContain(
    `From the thread “Title ${markup}”`,
  );
  expect(await code.page.locator('.monaco-hover :is(a, img, .codicon-bug)').count()).toBe(0);

  await view.click('Quokka');
  await expect.poll(position).toContain(`Ln ${lineOf('MEMORY.md', '- Quokka')},`);
  await view.click('Title $');
  await expect.poll(() => code.editorText()).toContain(`thread_id: ${threadId}`);
});

test('a command link in an open memory file runs nothing', async () => {
  await code.run('Codex Memories: Search Memories');
  await code.type('quokka');
  // The headings in the breadcrumbs show that VS Code's Markdown support is at work.
  await code.page.locator('.monaco-breadcrumbs').getByText('## User preferences').waitFor();
  const link = code.page.locator('.detected-link').filter({ hasText: 'command:' }).first();
  await expect.poll(() => link.innerText()).toBe('command:');
  await link.click({ modifiers: ['ControlOrMeta'] });
  await expect.poll(position).toContain(`Col ${`- Quokka ${markup}`.indexOf('command:') + 1}`);
  expect(await code.tabs()).not.toContainEqual(expect.stringContaining('Untitled'));
});

test('secrets, notes, skills and Chronicle are marked, and the view follows the files', async () => {
  const view = await openView();
  await view.toolbar('Collapse All');
  await expect
    .poll(() => view.rows())
    .toEqual(
      expect.arrayContaining([
        'Notes 1 · 1 waiting',
        'Skills 1',
        expect.stringMatching(/^Chronicle 1 · newest: /),
      ]),
    );
  await view.expand('seedshelf', 'Failures');
  await expect.poll(() => view.text()).toMatch(/Push with •+\s*secret masked/);
  expect(await view.text()).not.toContain(token);
  await code.screenshot('memories-marks');

  home.write('MEMORY.md', `${home.read('MEMORY.md')}- Added outside.\n`);
  await expect.poll(() => view.rows()).toContain('Added outside.');
});

test('search follows the keys, ignores case and width, and Enter opens the line', async () => {
  await code.run('Codex Memories: Search Memories');
  await code.type('BOLD quokka', { enter: false });
  await expect
    .poll(async () => (await code.quickInput()).replaceAll('\u200b', ''))
    .toContain(`Quokka ${markup}`);
  expect(await code.page.locator('.quick-input-list .codicon-bug').count()).toBe(0);
  await code.screenshot('memories-search');

  await code.type('一张试试 abc');
  await expect.poll(position).toContain(`Ln ${lineOf('MEMORY.md', 'ＡＢＣ')},`);
});

test('a thread’s id in an open file is a link to its recap', async () => {
  await code.run('Codex Memories: Search Memories');
  await code.type('## Thread 01a06164');
  await code.page
    .locator('.detected-link')
    .getByText('01a06164')
    .first()
    .click({ modifiers: ['ControlOrMeta'] });
  await expect
    .poll(() => code.tabs())
    .toContainEqual(expect.stringContaining('seedshelf_csv_import_encoding.md'));
});

test('"What Codex Is Given" shows the summary, its size and the parts of other projects', async () => {
  await code.run('Codex Memories: What Codex Is Given');
  const lenses = async () =>
    (await code.page.locator('.codelens-decoration').allInnerTexts()).join().replaceAll('\u00a0', ' ');
  await expect.poll(() => code.editorText()).toContain('A rule of another project');
  await expect.poll(lenses).toMatch(/\d+ of 10,000 bytes.*Every project gets this same text/s);
  await expect.poll(lenses).toContain('Another project: /code/elsewhere');
  await code.screenshot('memories-given');

  home.write('memory_summary.md', `v1\n\n- Rewritten.\n\n${home.read('memory_summary.md').slice(4)}`);
  await expect.poll(() => code.editorText()).toContain('Rewritten.');
});

// Last, since it reloads the window and its keys may still move the focus afterwards.
test('other features can land on an entry, a recap or a project', async () => {
  const { memories } = await home.json('list', '--all');
  const destinations = [
    [
      { entryId: memories.find((entry: Entry) => entry.text.startsWith('Chart tests need')).id },
      'Chart tests need',
    ],
    [{ threadId: '01a09f09-e548-7000-8000-000003a06b33' }, 'Added station_id'],
    [{ project: '/code/elsewhere' }, 'elsewhere'],
  ] as const;
  const keys = destinations.map(([args], index) => ({
    key: `ctrl+alt+${index + 4}`,
    command: 'codexMemories.showMemories',
    args,
  }));
  home.write(join(code.profile, 'User', 'keybindings.json'), JSON.stringify(keys));
  await code.page.reload();
  await code.statusItem.waitFor();

  const view = await openView();
  await view.toolbar('Collapse All');
  for (const [index, [, label]] of destinations.entries()) {
    const selected = async () => {
      await code.press(`Control+Alt+${index + 4}`);
      return (await view.pane.locator('.monaco-list-row.selected').allInnerTexts()).join().trim();
    };
    await expect.poll(selected, { interval: 1000 }).toMatch(label);
  }
});
