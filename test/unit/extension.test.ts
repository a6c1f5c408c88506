import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { HostConnection } from '../../client/host-connection.ts';
import { invalidTarget } from '../../client/target.ts';
import { App } from '../../src/app/app.ts';
import { coalesced } from '../../src/app/coalesce.ts';
import { correct } from '../../src/changes/forget.ts';
import { provideNoMemoriesProfile } from '../../src/terminal/launch.ts';
import { exportArchive } from '../../src/transfer/archives.ts';
import { inform } from '../../src/ui/dialogs.ts';
import { scratchFolder } from '../support/scratch.ts';

// What a real window can't be made to do on cue: lose a row, drop a terminal, offer another file system.
const vscode: any = await vi.hoisted(async () => {
  const { Emitter, CancellationTokenSource } = await import('vscode-jsonrpc/node');
  const shown = (): unknown => vi.fn(() => Promise.resolve());
  return {
    EventEmitter: Emitter,
    CancellationTokenSource,
    Disposable: { from: (...parts) => ({ dispose: () => parts.forEach((part) => part.dispose()) }) },
    TerminalProfile: class {},
    Uri: Object.assign(class {}, { file: vi.fn(), joinPath: vi.fn() }),
    commands: { registerCommand: vi.fn(), executeCommand: vi.fn() },
    workspace: { fs: { writeFile: vi.fn() } },
    window: { showInformationMessage: shown(), showErrorMessage: shown(), showSaveDialog: shown() },
  };
});
vi.mock('vscode', () => vscode);
const { commands, window, workspace } = vscode;

beforeEach(() => void vi.clearAllMocks());

test('a command whose row was lost in a refresh acts on no other', async () => {
  const resume = vi.fn();
  const manifest = {
    commands: { resume: { title: 'Resume', menus: [{ menu: 'view/item/context', when: 'true' }] } },
  };
  App.prototype.commands.call({ host: 'current', keep() {} }, manifest, () => ({ resume }));
  const [, run] = commands.registerCommand.mock.lastCall;

  await run(undefined);
  expect(resume).not.toHaveBeenCalled();
  expect(window.showInformationMessage).toHaveBeenCalledWith('The list was just refreshing. Try again.');

  await run({ host: 'of the row' });
  await run();
  expect(resume.mock.calls).toEqual([['of the row', { host: 'of the row' }], ['current']]);
});

test.each([
  ['a request', (host) => host.request('memories/undo', {})],
  ['a terminal', (host) => host.terminalOptions({ argv: ['codex'] })],
])('the remedy for %s that a notification’s button began acts on the host that failed', async (_, act) => {
  const log: any = { error() {} };
  const host = new HostConnection(invalidTarget('far', { code: 'memories-disabled' }), '', log);
  window.showInformationMessage.mockResolvedValueOnce('Undo');
  window.showErrorMessage.mockResolvedValueOnce('Enable Memories');
  inform('Done.', { Undo: () => act(host) });
  await expect.poll(() => commands.executeCommand.mock.calls.length).toBe(1);
  host.dispose();
  const [command, subject] = commands.executeCommand.mock.lastCall;
  expect(command).toBe('codexMemories.enable');
  expect(subject.host).toBe(host);
});

test('terminals that are asked for and never open leave no listener', async () => {
  const listeners = new Set<any>();
  window.onDidOpenTerminal = (listener) => (
    listeners.add(listener),
    { dispose: () => listeners.delete(listener) }
  );
  window.registerTerminalProfileProvider = vi.fn(() => ({ dispose() {} }));
  const hosts: any = { connection: { request: async () => ({}), terminalOptions: async () => ({}) } };
  const profile = provideNoMemoriesProfile(hosts);
  const [, provider] = window.registerTerminalProfileProvider.mock.lastCall;
  for (let asked = 0; asked < 3; asked++) await provider.provideTerminalProfile();

  const terminals = ['Codex (no memories)', 'bash'].map((name) => ({
    creationOptions: { name },
    show: vi.fn(),
  }));
  for (const listener of listeners) terminals.forEach((terminal) => listener(terminal));
  expect(terminals.map(({ show }) => show.mock.calls.length)).toEqual([1, 0]);
  profile.dispose();
  expect(listeners.size).toBe(0);
});

const exporting: any = { request: async () => ({ archive: btoa('zip'), files: ['a'], notices: [] }) };

test.runIf(process.platform !== 'win32')('an export is private, also over a file that was not', async () => {
  const path = join(scratchFolder(), 'memories.zip');
  writeFileSync(path, 'an earlier one', { mode: 0o644 });
  window.showSaveDialog.mockResolvedValueOnce({ scheme: 'file', path, fsPath: path });
  await exportArchive(exporting);
  expect(statSync(path)).toMatchObject({ mode: 0o100600, size: 3 });
  expect(window.showInformationMessage).toHaveBeenCalledWith('Exported to memories.zip. Files: 1.');
});

test('an export to another file system goes through VS Code, and is not called private', async () => {
  const target = { scheme: 'vscode-local', path: '/memories.zip' };
  window.showSaveDialog.mockResolvedValueOnce(target);
  await exportArchive(exporting);
  expect(workspace.fs.writeFile).toHaveBeenCalledWith(target, Buffer.from('zip'));
  expect(window.showInformationMessage.mock.lastCall[0]).toContain('cannot be made private');
});

test('an entry of several lines that is left as it is gets no correction', async () => {
  window.showInputBox = async ({ value }) => value;
  const host: any = { request: vi.fn() };
  await correct(host, { entry: { id: 'a', text: 'Tabs,\n  always.' } as any });
  expect(host.request).not.toHaveBeenCalled();
});

test.each([1, 2, 3, 4, 5, 6])(
  'a refresh asked for %i steps after another began is not lost',
  async (steps) => {
    let [wanted, seen] = [0, 0];
    const refresh = coalesced(async () => void (seen = wanted));
    void refresh();
    for (let step = 0; step < steps; step++) await Promise.resolve();
    wanted = 1;
    await refresh();
    expect(seen).toBe(1);
  },
);
