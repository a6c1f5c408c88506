import { expect, test, vi } from 'vitest';
import { App } from '../../src/app/app.ts';

const vscode = vi.hoisted(() => ({ registered: new Map(), inform: vi.fn(() => Promise.resolve()) }));
vi.mock('vscode', () => ({
  commands: { registerCommand: (id, run) => vscode.registered.set(id, run) },
  window: { showInformationMessage: vscode.inform },
}));

test('a command whose row was lost in a refresh acts on no other', async () => {
  const resume = vi.fn();
  const manifest = {
    commands: { resume: { title: 'Resume', menus: [{ menu: 'view/item/context', when: 'true' }] } },
  };
  App.prototype.commands.call({ host: 'current', keep() {} }, manifest, { resume });
  const run = vscode.registered.get('codexMemories.resume');

  await run(undefined);
  expect(resume).not.toHaveBeenCalled();
  expect(vscode.inform).toHaveBeenCalledWith('The list was just refreshing. Try again.');

  await run({ host: 'of the row' });
  await run();
  expect(resume.mock.calls).toEqual([['of the row', { host: 'of the row' }], ['current']]);
});
