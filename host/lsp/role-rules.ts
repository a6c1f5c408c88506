import { basename } from 'node:path';
import { t } from '@vscode/l10n';
import { type RoleFile, roleFilesOf } from '../codex/config-roles.ts';
import { type Message, say } from '../protocol/messages.ts';
import { editing, type Finding, type Fix, removing, renaming } from './finding.ts';
import type { Subject } from './subject.ts';

/** Names that other tools use for what Codex calls otherwise. */
const borrowedNames = new Map([
  ['effort', 'model_reasoning_effort'],
  ['reasoning_effort', 'model_reasoning_effort'],
  ['prompt', 'developer_instructions'],
  ['system_prompt', 'developer_instructions'],
  ['sandbox', 'sandbox_mode'],
]);

/** Why Codex skips a role file, apart from its syntax and types. */
export function roleFindings(subject: Subject): Finding[] {
  if (subject.kind !== 'role') return [];
  const roles = roleFilesOf(subject.host, subject.config, subject.draft);
  const own = roles.find(({ file }) => file === subject.file);
  return own?.problems.flatMap((problem) => findingFor(problem, own, roles) ?? []) ?? [];
}

function findingFor(problem: Message, role: RoleFile, roles: RoleFile[]): Finding | undefined {
  const base = { code: problem.code, severity: 'error', message: say(problem) } as const;
  switch (problem.code) {
    case 'role-field-missing': {
      const { key } = problem;
      const fix = (): Fix =>
        editing(t('Add {key}', { key }), { path: [key], value: starterFor(key, role, roles) });
      return { ...base, at: { value: [key] }, fixes: () => [fix()] };
    }
    case 'role-duplicate': {
      const name = freeName(role, roles);
      return {
        ...base,
        at: { value: ['name'] },
        fixes: () => [editing(t('Rename it to {name}', { name }), { path: ['name'], value: name })],
      };
    }
    case 'role-nicknames':
      return {
        ...base,
        at: { value: ['nickname_candidates'] },
        fixes: () => [removing(['nickname_candidates'])],
      };
    case 'role-key-unknown': {
      const path = [problem.key];
      const name = borrowedNames.get(problem.key);
      const renames =
        name && role.table[name] === undefined
          ? [renaming(t('Rename it to {name}', { name }), path, name)]
          : [];
      // A newer Codex may know the key.
      return { ...base, severity: 'warning', at: { name: path }, fixes: () => [...renames, removing(path)] };
    }
    default:
      return undefined;
  }
}

function starterFor(key: string, role: RoleFile, roles: RoleFile[]): string {
  if (key === 'name') return freeName(role, roles);
  return key === 'description'
    ? t('Say here when Codex should choose this role.')
    : t('Say here how this role should work.');
}

/** The file's own name, numbered if another role has it. */
function freeName(role: RoleFile, roles: RoleFile[]): string {
  const stem = basename(role.file, '.toml');
  const taken = new Set([role.name, ...roles.map(({ name }) => name)]);
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  return name;
}
