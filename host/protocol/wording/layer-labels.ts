import { t } from '@vscode/l10n';
import type {
  AgentRole,
  Chain,
  ConfigFile,
  ConfigKey,
  InstructionFile,
  Knowledge,
  Layers,
  RoleValue,
} from '../layers.ts';
import { say } from '../messages.ts';
import { sayOrigin } from './settings.ts';

export function layerHeadings(): Record<
  'instructions' | 'knowledge' | 'summary' | 'config' | 'roles',
  string
> {
  return {
    instructions: t('Instructions'),
    knowledge: t('Project Knowledge'),
    summary: t('Memory Summary'),
    config: t('Config'),
    roles: t('Subagent Roles'),
  };
}

/** From the project's root if it is under it. The path is the host's, so either separator may occur. */
export function shortPath(path: string, root: string): string {
  return path.startsWith(root) && /[\\/]/.test(path.charAt(root.length)) ? path.slice(root.length + 1) : path;
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

function sayBytes(bytes: number): string {
  return bytes < 1024 ? t('{bytes} B', { bytes }) : t('{size} KiB', { size: Math.round(bytes / 102.4) / 10 });
}

export function sayBudget({ instructionFiles, budget }: Chain): string {
  if (instructionFiles.length === 0) return t('none');
  const sizes = { needed: sayBytes(budget.needed), limit: sayBytes(budget.limit) };
  return budget.needed > budget.limit
    ? t('{needed}, over the budget of {limit}', sizes)
    : t('{needed} of {limit}', sizes);
}

export function sayInstruction({
  state,
  bytes,
  loadedBytes,
  cutLine = 1,
  hiddenBy = '',
}: InstructionFile): string {
  const words: Record<InstructionFile['state'], string> = {
    loaded: sayBytes(bytes),
    cut: t('cut at line {line}, {size} not read', { line: cutLine, size: sayBytes(bytes - loadedBytes) }),
    'past-budget': t('not read: past the budget'),
    hidden: t('hidden by {file}', { file: fileName(hiddenBy) }),
    empty: t('empty'),
    untrusted: t('not read: the project is untrusted'),
    unreadable: t('cannot be read'),
  };
  return words[state];
}

export function sayKnowledge({ exists, announced, entries }: Knowledge): string {
  if (!exists) return entries.length > 0 ? t('no index') : t('none');
  return announced
    ? t('entries: {count}', { count: entries.length })
    : t('no instruction tells Codex to read it');
}

export function sayKnowledgeEntry({ state }: Knowledge['entries'][number]): string {
  return { listed: '', unlisted: t('not in the index'), missing: t('in the index, but missing') }[state];
}

export function saySummary(summary: Layers['summary']): string {
  if (!summary) return t('unknown');
  if (summary.withheld) return say(summary.withheld);
  const size = sayBytes(summary.bytes);
  return summary.cut ? t('{size}, of which {cut} is cut', { size, cut: sayBytes(summary.cut.bytes) }) : size;
}

export function sayConfigFile({ origin, active, problem }: ConfigFile): string {
  if (!active) return t('ignored: the project is not trusted');
  return problem ? t('cannot be loaded') : sayOrigin(origin);
}

export function sayKey({ path, value }: ConfigKey): string {
  const name = path.map((part) => (/^[\w-]+$/.test(part) ? part : JSON.stringify(part))).join('.');
  return value === undefined ? name : `${name} = ${value}`;
}

export function sayOverridden({ overriddenBy }: ConfigKey): string {
  return overriddenBy ? t('overridden by {origin}', { origin: sayOrigin(overriddenBy.origin) }) : '';
}

export function saySubagents({ enabled, limit }: Layers['subagents']): string {
  if (!enabled) return t('subagents are off');
  return limit.value === null
    ? t('Codex’s default limit')
    : t('at most {count} at once ({origin})', { count: limit.value, origin: sayOrigin(limit.origin) });
}

export function sayRole({ state, model, effort, sandbox }: AgentRole): string {
  const words: Record<AgentRole['state'], string> = {
    loaded: [model, effort, sandbox].flatMap(({ value }) => value ?? []).join(' · ') || t('like its parent'),
    invalid: t('ignored: it has a fault'),
    untrusted: t('ignored: the project is not trusted'),
    replaced: t('replaced by a role of the same name'),
  };
  return words[state];
}

/** A line each for a role that Codex loads; else why it doesn't. */
export function roleDetails({ problems, model, effort, sandbox, askedSandbox }: AgentRole): string[] {
  if (problems.length > 0) return problems.map(say);
  return [
    t('Model: {value}', { value: sayRoleValue(model) }),
    t('Reasoning effort: {value}', { value: sayRoleValue(effort) }),
    t('Sandbox: {value}', { value: sayRoleValue(sandbox) }),
    ...(askedSandbox === undefined || askedSandbox === sandbox.value
      ? []
      : [
          t('The file asks for {mode}, but Codex gives a subagent the sandbox of its parent.', {
            mode: askedSandbox,
          }),
        ]),
  ];
}

function sayRoleValue({ value, from }: RoleValue): string {
  if (from === 'model') return t('the default of the model');
  if (value === null) return t('that of the parent thread');
  const words = {
    role: value,
    agents: t('{value}, the default for subagents', { value }),
    parent: t('that of the parent thread, which the config sets to {value}', { value }),
  };
  return words[from];
}

export function saySaved(files: string[], root: string): string {
  return t('Saved {files}.', { files: files.map((file) => shortPath(file, root)).join(', ') });
}

export function sayNothingToAdd(): string {
  return t('There is nothing to add: it is all there already.');
}
