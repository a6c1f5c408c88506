import { t } from '@vscode/l10n';
import { currentName } from '../codex/config-check.ts';
import { topLevelKeys } from '../codex/config-names.ts';
import { configTables, isSettingKey, type KeyTable } from '../protocol/config-keys.ts';
import { featurePath } from '../settings/resolve.ts';
import { likelyMeant } from '../settings/spelling.ts';
import { isTable, type KeyPath, type Table, valueAt } from '../toml/parse.ts';
import { type Finding, type Fix, isScalar, moving, removing, renaming } from './finding.ts';
import { type Subject, tablesOf } from './subject.ts';

/** A key of the document. */
interface Written {
  /** The whole document. */
  document: Table;
  table: KeyPath;
  name: string;
  path: KeyPath;
  value: unknown;
}

/** Keys with an old, misspelt or unknown name, or in the wrong table. */
export function nameFindings(subject: Subject): Finding[] {
  const document = subject.draft.table;
  return tablesOf(subject).flatMap(({ path: table, keys }) => {
    const content = valueAt(document, table);
    return Object.entries(isTable(content) ? content : {})
      .filter(
        ([name]) => !Object.hasOwn(keys, name) && !(table.length === 0 && Object.hasOwn(configTables, name)),
      )
      .map(([name, value]): Written => ({ document, table, name, path: [...table, name], value }))
      .flatMap((key) => oldName(key) ?? misplaced(key) ?? misspelt(key, keys) ?? unknown(key) ?? []);
  });
}

function oldName(key: Written): Finding | undefined {
  const current = currentName(key.path);
  const name = current.at(-1) ?? '';
  if (name === key.name) return undefined;
  const values = { old: key.name, name };
  const beatsNewName = key.table[0] === 'features';
  const fixes = (): Fix[] =>
    beatsNewName && isScalar(key.value) && valueAt(key.document, current) !== undefined
      ? [moving(t('Keep its value in {name}', { name }), key.path, current, key.value)]
      : [renameOrRemove(key, name)];
  const message = beatsNewName
    ? t('{old} is the old name of {name}, and overrides it in every config file.', values)
    : t('{old} is the old name of {name}.', values);
  return { code: 'old-name', severity: 'warning', message, at: { name: key.path }, fixes };
}

function misplaced({ document, table, name, path, value }: Written): Finding | undefined {
  const home = rightPlace(table, name);
  if (!home || !isScalar(value)) return undefined;
  const key = home.join('.');
  const fix =
    valueAt(document, home) === undefined
      ? moving(t('Move it to {key}', { key }), path, home, value)
      : removing(path);
  const message = t('{name} has no effect here. Codex reads {key}.', { name, key });
  return { code: 'misplaced-key', severity: 'error', message, at: { name: path }, fixes: () => [fix] };
}

function rightPlace([table]: KeyPath, name: string): KeyPath | undefined {
  if (table === 'memories') return name === 'enabled' || name === 'memories' ? featurePath : undefined;
  return table !== 'agents' && name !== 'version' && isSettingKey(name) ? ['memories', name] : undefined;
}

function misspelt(key: Written, keys: KeyTable): Finding | undefined {
  // Any table under [agents] declares a role.
  if (key.table[0] === 'agents' && isTable(key.value)) return undefined;
  if (key.table.length === 0 && topLevelKeys.includes(key.name)) return undefined;
  const names = key.table.length === 0 && isTable(key.value) ? Object.keys(configTables) : Object.keys(keys);
  const name = likelyMeant(key.name, names);
  if (name === undefined) return undefined;
  const message = t('Codex does not know {written}. Did you mean {name}?', { written: key.name, name });
  return {
    code: 'misspelt-key',
    severity: 'error',
    message,
    at: { name: key.path },
    fixes: () => [renameOrRemove(key, name)],
  };
}

/** Only a warning, since a newer Codex may know the key. */
function unknown({ table: [table], name, path, value }: Written): Finding | undefined {
  if (table !== 'memories' && (table !== 'agents' || isTable(value))) return undefined;
  const message =
    table === 'memories'
      ? t('Unless your Codex is newer than this extension, it ignores {name}.', { name })
      : t('Unless your Codex is newer than this extension, it cannot load the file with {name} here.', {
          name,
        });
  return {
    code: 'unknown-key',
    severity: 'warning',
    message,
    at: { name: path },
    fixes: () => [removing(path)],
  };
}

function renameOrRemove({ document, table, path, value }: Written, name: string): Fix {
  const taken = valueAt(document, [...table, name]) !== undefined;
  // A renamed table that repeats another is then offered a merge.
  return taken && !isTable(value) ? removing(path) : renaming(t('Rename it to {name}', { name }), path, name);
}
