import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectHome } from '../support/layers.ts';
import { nodeWithSqlite } from '../support/remote/far-side.ts';
import { openWorkbench } from '../support/workbench/index.ts';

test('a project is set up, its layers are shown, and memories are promoted', async () => {
  const { home, at } = await projectHome(['Tag a release last.', 'The seed script needs Docker.']);
  home.write(join(home.path, 'AGENTS.md'), 'Be brief.\n');
  home.write(at('AGENTS.md'), '# Shop\r\n\r\nUse tabs.\r\n');
  home.write(at('api', 'AGENTS.override.md'), 'A long rule.\n'.repeat(3000));
  home.write(at('api', 'AGENTS.md'), 'Hidden.\n');
  home.write(at('api', 'server.ts'), 'export {};\n');
  const code = await openWorkbench(home);
  const asked = (question: string) =>
    expect
      .poll(() => code.page.locator('.quick-input-widget input[type=text]').getAttribute('placeholder'))
      .toContain(question);
  const prompted = (prompt: string) => expect.poll(() => code.quickInput()).toContain(prompt);

  await code.run('Codex Memories: Set Up Project');
  await asked('Choose what to add');
  await code.press('Enter');
  for (const [role, model] of [
    ['mapper', 'gpt-5.6-luna'],
    ['implementer', 'Same as'],
    ['reviewer', 'gpt-5.6-sol'],
  ] as const) {
    await asked(role);
    await code.pick(model);
  }
  await asked('Save this edit?');
  await code.page.getByText('You map a codebase').first().waitFor();
  await code.screenshot('layers-set-up');
  expect(existsSync(at('.codex'))).toBe(false);
  await code.pick('Save');
  await code.toast('Saved', 'Show Layers');
  const layers = await (await code.view('Layers')).maximize();
  await expect.poll(() => layers.rows()).toContain('mapper gpt-5.6-luna · low');
  expect(await code.tabs()).toEqual([]);

  await code.openFile(at('api', 'server.ts'));
  await expect
    .poll(() => layers.text())
    .toMatch(/AGENTS\.override\.md\s*cut at line \d+.*AGENTS\.md\s*hidden by AGENTS\.override\.md/);
  await layers.expand('Project Knowledge');
  await layers.expand('Config', /^\.codex.config\.toml/);
  await layers.click('agents.max_concurrent_threads_per_session = 3');
  await expect.poll(() => code.editorText()).toContain('[agents]');
  await code.screenshot('layers-view');

  const promoteFromPalette = async () => {
    await code.run('Codex Memories: Promote Memory');
    await code.pick('Tag a release last.');
    await code.pick('Project instructions');
    await prompted('stands on its own');
    await code.press('Enter');
    await asked('Save this edit?');
  };
  await promoteFromPalette();
  await code.page.locator('.monaco-diff-editor').getByText('Standing rules').first().waitFor();
  await code.screenshot('layers-promote');
  home.write(at('AGENTS.md'), '# Shop\r\n');
  await code.pick('Save');
  await code.toast('changed since the preview');
  expect(home.read(at('AGENTS.md'))).toBe('# Shop\r\n');

  await promoteFromPalette();
  await code.pick('Save');
  await code.toast('Saved AGENTS.md', 'Forget the Memory…');
  expect(home.read(at('AGENTS.md'))).toBe('# Shop\r\n\r\n## Standing rules\r\n\r\n- Tag a release last.\r\n');
  await prompted('Forget “');
  await code.press('Enter');
  await expect.poll(() => home.read('memory_summary.md')).not.toContain('Tag a release');

  const memories = await (await code.view('Memories')).maximize();
  await memories.expand('General', 'User preferences');
  await memories.choose('The seed script', 'Promote Memory');
  await code.pick('Project knowledge');
  for (const [prompt, answer] of [
    ['stands on its own', 'Seeding needs Docker.'],
    ['Where does it hold', 'api/'],
    ['How is it known', ''],
    ['checked again', ''],
  ] as const) {
    await prompted(prompt);
    await code.type(answer);
  }
  await code.pick('Add a line to AGENTS.md');
  await asked('Save this edit?');
  await code.page.getByText('Scope: api/').first().waitFor();
  await code.screenshot('layers-knowledge');
  await code.pick('Save');
  await code.toast('seeding-needs-docker.md');
  expect(home.read(at('docs/agent-knowledge/index.md'))).toContain(
    '- [Seeding needs Docker](seeding-needs-docker.md)',
  );
  expect(home.read(at('AGENTS.md'))).toContain('docs/agent-knowledge/index.md');
});

test.skipIf(process.platform === 'win32')(
  'on a configured host, the edit is made in that host’s project',
  async () => {
    const near = await projectHome();
    const { home, at } = await projectHome(['Deploy from afar.']);
    const host = { name: 'far', command: ['env'], node: nodeWithSqlite(), codexHome: home.path, cwd: at() };
    const code = await openWorkbench(near.home, {
      settings: { 'codexMemories.hosts': [host], 'codexMemories.defaultHost': 'far' },
    });
    await expect.poll(() => code.status()).toMatch(/^Memories: On @ far/);

    await code.run('Codex Memories: Promote Memory');
    await code.pick('Deploy from afar.');
    await code.pick('Project instructions');
    await expect.poll(() => code.quickInput()).toContain('stands on its own');
    await code.press('Enter');
    await expect.poll(() => code.quickInput()).toContain('Save this edit on far?');
    await code.pick('Save');
    await code.toast('Saved AGENTS.md');
    expect(home.read(at('AGENTS.md'))).toContain('- Deploy from afar.');
    expect(existsSync(near.at('AGENTS.md'))).toBe(false);
    const layers = await (await code.view('Layers')).maximize();
    await expect.poll(() => layers.rows()).toContain('AGENTS.md 39 B');
  },
);

test('a command link in the preview of a promotion runs nothing', async () => {
  const { home } = await projectHome(['See [this](command:workbench.action.files.newUntitledFile).']);
  const code = await openWorkbench(home);
  await code.run('Codex Memories: Promote Memory');
  await code.pick('newUntitledFile');
  await code.pick('Project instructions');
  await expect.poll(() => code.quickInput()).toContain('stands on its own');
  await code.press('Enter');

  const link = code.page.locator('.monaco-diff-editor .detected-link').filter({ hasText: 'command:' });
  await expect.poll(() => link.first().innerText()).toBe('command:');
  await link.first().click({ modifiers: ['ControlOrMeta'] });
  await code.pick('Discard');
  await expect.poll(() => code.tabs()).toEqual([]);
});
