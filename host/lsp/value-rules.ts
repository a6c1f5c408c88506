import { t } from '@vscode/l10n';
import { faultsOf, type KeyFault, roleFaultsOf, typeFaults } from '../codex/config-check.ts';
import { namesOf } from '../codex/config-layers.ts';
import { type KeySpec, type KeyType, type Scalar } from '../protocol/config-keys.ts';
import { accepts, asToml, clamped, expectation, readValue } from '../protocol/config-values.ts';
import { sayFault } from '../protocol/wording/settings.ts';
import { featurePath } from '../settings/resolve.ts';
import { type KeyPath, valueAt } from '../toml/parse.ts';
import type { TomlFile } from '../toml/read.ts';
import { editing, type Finding, type Fix, isScalar, moving, removing } from './finding.ts';
import { type Subject, tablesOf } from './subject.ts';

/** Values that Codex rejects or clamps. */
export function valueFindings(subject: Subject): Finding[] {
  const { draft } = subject;
  const faults = faultsIn(subject);
  const clamps = tablesOf(subject).flatMap(({ path, keys }) =>
    Object.entries(keys).flatMap(([name, key]) =>
      namesOf([...path, name]).flatMap((spelling) => clampFindings(draft, spelling, key)),
    ),
  );
  return [...faults.map((fault) => faultFinding(draft, fault)), ...clamps];
}

function faultsIn({ kind, draft, config }: Subject): KeyFault[] {
  if (kind === 'role') return roleFaultsOf(draft);
  // A project's layer lacks the keys that Codex drops from it unread.
  return faultsOf(config.layers.find(({ file }) => file === draft.file) ?? draft);
}

function faultFinding(draft: TomlFile, { path, fault }: KeyFault): Finding {
  const value = valueAt(draft.table, path);
  const remove = removing(path);
  const fixes = (): Fix[] => {
    if (fault.kind === 'type') {
      const meant = intended(fault.expected, value);
      return [...(meant === undefined ? [] : [replacing(path, meant)]), remove];
    }
    if (path[0] !== 'memories' || typeof value !== 'boolean') return [remove];
    return [moving(t('Move it to {key}', { key: featurePath.join('.') }), path, featurePath, value), remove];
  };
  return {
    code: fault.kind === 'type' ? 'wrong-type' : fault.kind,
    severity: 'error',
    message: sayFault(fault),
    at: { value: path },
    fixes,
  };
}

/** What a value of the wrong type plainly stands for: `"true"`, `1`, `6.0`, `"V2"`. */
function intended(key: KeyType, value: unknown): Scalar | undefined {
  if (!isScalar(value)) return undefined;
  if (key.type === 'boolean' && (value === 0 || value === 1)) return value === 1;
  if (key.type === 'integer' && typeof value === 'number')
    return readValue(key, clamped(key, Math.round(value)));
  return readValue(key, String(value));
}

function clampFindings(draft: TomlFile, path: KeyPath, key: KeySpec): Finding[] {
  const value = valueAt(draft.table, path);
  if (!accepts(key, value) || typeFaults(draft, path, key).length > 0 || clamped(key, value) === value)
    return [];
  const used = clamped(key, value);
  const message = `${expectation(path.join('.'), key)} ${t('Codex uses {value} instead.', { value: used })}`;
  return [
    {
      code: 'clamped',
      severity: 'warning',
      message,
      at: { value: path },
      fixes: () => [replacing(path, used)],
    },
  ];
}

function replacing(path: KeyPath, value: Scalar): Fix {
  return editing(t('Change it to {value}', { value: asToml(value) }), { path, value });
}
