import { t } from '@vscode/l10n';
import type { KeyType } from '../config-keys.ts';
import { expectation } from '../config-values.ts';
import type { Origin } from '../settings.ts';

/** A reason for rejecting a config file that has a sentence of its own. */
export type ConfigFault =
  | { kind: 'type'; key: string; expected: KeyType }
  | { kind: 'odd-character'; character: string }
  | { kind: 'not-a-table'; key: string }
  | { kind: 'defined-twice' | 'not-a-file' | 'not-utf8' | 'too-deep' | 'profile-key' };

export function sayFault(fault: ConfigFault): string {
  switch (fault.kind) {
    case 'type':
      return expectation(fault.key, fault.expected);
    case 'not-a-table':
      return t('{key} must be a table, written as [{key}].', { key: fault.key });
    case 'defined-twice':
      return t('This table or key is a duplicate: it is already defined further up.');
    case 'odd-character':
      return t('The character {character} stands where TOML needs a plain space, quote or line end.', {
        character: fault.character,
      });
    case 'not-a-file':
      return t('It is not an ordinary file.');
    case 'not-utf8':
      return t('It is not saved as UTF-8.');
    case 'too-deep':
      return t('Its tables or arrays are nested too deeply.');
    default:
      return t('Codex no longer accepts a top-level profile key. Remove it, and start Codex with --profile.');
  }
}

/** Where a value comes from, in a word or two. */
export function sayOrigin(origin: Origin): string {
  const words: Record<Origin, string> = {
    default: t('default'),
    system: t('system config'),
    user: t('your config'),
    project: t('project config'),
    managed: t('administrator'),
  };
  return words[origin];
}

export const settingsMessages = {
  'config-invalid': (values: { file: string; line: number; cause: string; fault?: ConfigFault }): string =>
    t('Codex cannot load {file}, line {line}: {cause} Correct the file, then try again.', {
      file: values.file,
      line: values.line,
      cause: values.fault ? sayFault(values.fault) : values.cause,
    }),
  'config-readonly': (values: { file: string }): string =>
    t(
      '{file} is read-only, so nothing was changed. Make it writable, or change it where it is managed.',
      values,
    ),
  'config-busy': (values: { file: string }): string =>
    t('Another program keeps changing {file}, so nothing was changed. Try again in a moment.', values),
  'config-uneditable': (values: { file: string; key: string }): string =>
    t('{key} cannot be changed without disturbing the rest of {file}. Edit the file by hand.', values),
  overridden: ({ key, file }: { key: string; file?: string }): string =>
    file === undefined
      ? t('An administrator’s policy decides {key}, so nothing was changed. Ask your administrator.', { key })
      : t('An administrator set {key} in {file}, so nothing was changed. Ask your administrator.', {
          key,
          file,
        }),
  'setting-unknown': ({ key, closest }: { key: string; closest?: string }): string =>
    closest === undefined
      ? t('{key} is not a memory setting. The status lists them all.', { key })
      : t('{key} is not a memory setting. Did you mean {closest}?', { key, closest }),
  'setting-invalid': (values: { key: string; expected: KeyType }): string =>
    expectation(values.key, values.expected),
  'setting-shadowed': (values: { key: string; file: string }): string =>
    t('The change is saved, but in this project {file} still decides {key}.', values),
  'setting-clamped': (values: { key: string; file: string; written: number; value: number }): string =>
    t('{file} sets {key} to {written}, which is out of range. Codex uses {value}.', values),
  'setting-unconfirmed': (): string =>
    t('The change is saved. Codex could not be run to confirm that no policy overrides it.'),
  'earlier-threads-excluded': (values: { count: number }): string =>
    t('Earlier threads kept out of memories: {count}.', values),
  'profile-differs': (values: { profile: string; file: string; keys: string }): string =>
    t('Codex started with --profile {profile} takes other values for {keys} from {file}.', values),
  'project-ignored': (values: { file: string }): string =>
    t(
      'Codex ignores {file}, because the project is not trusted. Start Codex there and trust the folder.',
      values,
    ),
  'project-missing': (values: { folder: string }): string =>
    t('{folder} is not a project that can have settings of its own. Choose a project’s folder.', values),
  'store-would-move': (values: { key: string; from: string; to: string }): string =>
    t(
      'This value of {key} would move Codex from the {from} store, which holds your memories, to {to}. Nothing was changed. First set version in your own config to the store that you want.',
      values,
    ),
  'store-moved': (values: { from: string; to: string }): string =>
    t('Codex now uses {to}. The memories in {from} stay there, unused.', values),
};
