import { t } from '@vscode/l10n';
import { commands, window } from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Scalar } from '../../host/protocol/config-keys.ts';
import type { Fix } from '../../host/protocol/health.ts';
import type { SettingKey } from '../../host/protocol/settings.ts';
import { report, sayNewValue } from '../settings/report.ts';
import { setContribute } from '../threads/contribute.ts';
import { openHostFile } from '../ui/host-files.ts';

interface Edit {
  key: SettingKey;
  value: Scalar | null;
  before: Scalar | null;
  project: boolean;
}

const commandOf = {
  enable: 'enable',
  update: 'update',
  scrub: 'scrub',
  'locate-codex': 'openSettings',
  'show-given': 'showGiven',
  'show-memories': 'showMemories',
};

/** Runs a finding's fix. One that changes something says so and offers Undo, or asks first. */
export async function runFix(host: HostConnection, fix: Fix): Promise<void> {
  switch (fix.kind) {
    case 'set':
      return applyEdits(host, [fix]);
    case 'choose-model':
      return chooseModel(host, fix.keys, fix.suggestion);
    case 'exclude':
      return exclude(host, new Set(fix.threadIds));
    case 'open':
      return openHostFile(host, fix.file, fix.line);
    case 'show-threads':
      return commands.executeCommand('codexMemories.showThreads', { host, ids: fix.threadIds });
    default:
      return commands.executeCommand(`codexMemories.${commandOf[fix.kind]}`, { host });
  }
}

/** The undo goes to the same project, whichever is active by then. */
async function applyEdits(
  host: HostConnection,
  edits: Edit[],
  { cwd = host.cwd, undoing = false } = {},
): Promise<void> {
  let status;
  for (const { key, value, project } of edits)
    status = await host.request('memories/set', { key, value, project, cwd });
  if (!status) return;
  const sentences = edits.map(({ key }) => sayNewValue(key, status));
  const back = edits.map((edit) => ({ ...edit, value: edit.before }));
  const undo = (): Promise<void> => applyEdits(host, back, { cwd, undoing: true });
  report(sentences.join(' '), status, undoing ? {} : { [t('Undo')]: undo });
}

async function chooseModel(host: HostConnection, keys: SettingKey[], suggestion: string): Promise<void> {
  const typed = await window.showInputBox({
    title: keys.join(', '),
    prompt: t('Name a model that your provider offers.'),
    value: suggestion,
    validateInput: (text) => (text.trim() ? null : t('Give the name of a model.')),
  });
  if (typed === undefined) return;
  const { settings } = await host.request('memories/status', {});
  const edits = keys.map((key) => {
    const { origin, value } = settings[key];
    const project = origin === 'project';
    return { key, value: typed.trim(), before: project || origin === 'user' ? value : null, project };
  });
  await applyEdits(host, edits);
}

async function exclude(host: HostConnection, ids: ReadonlySet<string>): Promise<void> {
  const { threads } = await host.request('memories/threads', { all: true });
  await setContribute(
    host,
    threads.filter(({ id }) => ids.has(id)),
    false,
  );
}
