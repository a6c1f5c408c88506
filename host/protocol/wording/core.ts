import { t } from '@vscode/l10n';

interface UnreadableDatabase {
  path: string;
  cause: string;
  why: 'locked' | 'denied' | 'damaged';
}

type Excess =
  | { name: string; limit: string }
  | { archive: Record<'packedMegabytes' | 'megabytes' | 'fileMegabytes' | 'files', number> };

export const coreMessages = {
  'bad-request': (values: { cause: string }): string => t('The request is not valid: {cause}', values),
  cancelled: (): string => t('Cancelled.'),
  internal: (values: { cause: string }): string =>
    t('Codex Memories met an unexpected error: {cause}. Try again, and report it if it stays.', values),
  'too-large': (values: Excess): string =>
    'archive' in values
      ? t(
          'The archive is too large. It may have {packedMegabytes} MB packed, {megabytes} MB unpacked, {files} files and {fileMegabytes} MB a file.',
          values.archive,
        )
      : t('{name} is over the limit of {limit}. Shorten it or move it away.', values),
  'disk-full': (values: { path: string }): string =>
    t('The disk is full, so {path} was not written. Free some space and try again.', values),
  'access-denied': (values: { path: string }): string =>
    t('Access to {path} was denied. Check its owner and permissions, and that its disk is writable.', values),
  'memories-disabled': (): string => t('Memories are off on this host. Enable them first.'),
  'codex-missing': (): string =>
    t('Codex was not found. Install it with "npm install -g @openai/codex", or give its path.'),
  'codex-too-old': (values: { version: string; oldest: string }): string =>
    t('Codex {version} is too old. Update it to {oldest} or later.', values),
  'codex-refused': (values: { cause: string }): string => t('Codex refused: {cause}', values),
  'codex-stopped': (values: { cause: string }): string =>
    t(
      'Codex stopped before it answered ({cause}). Check that "codex app-server" runs, then try again.',
      values,
    ),
  'codex-is-script': (values: { path: string }): string =>
    t('{path} is a script, and the Codex behind it was not found. Give the path of codex.exe.', values),
  'folder-blocked': (values: { path: string }): string =>
    t('The folder {path} cannot be made: a file or a broken link is in the way. Mend or move it.', values),
  'database-unreadable': ({ why, ...values }: UnreadableDatabase): string => {
    if (why === 'locked')
      return t('Another program has locked Codex’s database {path}. Close it there, or wait.', values);
    if (why === 'denied') return coreMessages['access-denied'](values);
    return t(
      'Codex’s database {path} cannot be read: {cause}. Start Codex once so that it repairs it, then try again.',
      values,
    );
  },
  'schema-unknown': (values: { path: string; cause: string }): string =>
    t(
      'Codex’s database {path} has a layout that is not supported ({cause}). Update Codex and Codex Memories.',
      values,
    ),
  'sqlite-missing': (values: { version: string }): string =>
    t('Node {version} has no built-in SQLite. Use Node 22.13 or later.', values),
  'journal-newer': (values: { path: string }): string =>
    t('A newer Codex Memories wrote {path}. Update this one to use it.', values),
  'journal-set-aside': (values: { path: string }): string =>
    t(
      'The journal of your choices was damaged and is kept as {path}. A new one has the choices that could be saved, and no history. Check your exclusions and rules.',
      values,
    ),
  'journal-busy': (): string => t('Another Codex Memories is still making a change. Try again in a moment.'),
};
