import { basename } from 'node:path';
import { type Config, winnerOf } from '../codex/config-layers.ts';
import { type RoleFile, roleFilesOf } from '../codex/config-roles.ts';
import type { Host } from '../core/host.ts';
import type { AgentRole, RoleValue } from '../protocol/layers.ts';
import { maskStart } from '../secrets/mask.ts';

/** Every role file for a folder, highest layer first, with what Codex makes of it. */
export function rolesOf(host: Host, config: Config): AgentRole[] {
  const files = roleFilesOf(host, config);
  const usable = files.filter(({ active, problems }) => active && problems.length === 0);
  const winners = new Map(usable.toReversed().map((role) => [role.name, role]));
  return files.map((role) => ({
    name: shown(role.name) ?? basename(role.file, '.toml'),
    path: role.file,
    origin: role.origin,
    ...standingOf(role, winners.get(role.name)),
    description: shown(role.table['description']) ?? '',
    model: valueOf(role, config, 'model', 'default_subagent_model'),
    effort: effortOf(role, config),
    sandbox: parentValue(config, 'sandbox_mode'),
    askedSandbox: shown(role.table['sandbox_mode']),
  }));
}

function standingOf(role: RoleFile, winner: RoleFile | undefined): Pick<AgentRole, 'state' | 'problems'> {
  const { active, file, problems, name = '' } = role;
  if (!active) return { state: 'untrusted', problems: [{ code: 'project-ignored', file }, ...problems] };
  if (problems.length > 0 || !winner) return { state: 'invalid', problems };
  if (winner === role) return { state: 'loaded', problems };
  return { state: 'replaced', problems: [{ code: 'role-replaced', name, by: winner.file }] };
}

function valueOf(role: RoleFile, config: Config, key: string, defaultKey: string): RoleValue {
  const own = shown(role.table[key]);
  if (own) return { value: own, from: 'role' };
  const common = shown(winnerOf(config, ['agents', defaultKey])?.value);
  return common ? { value: common, from: 'agents' } : parentValue(config, key);
}

/** Naming a model for all subagents also drops the parent's effort. A model in the role file doesn't. */
function effortOf(role: RoleFile, config: Config): RoleValue {
  const effort = valueOf(role, config, 'model_reasoning_effort', 'default_subagent_reasoning_effort');
  const isReset = effort.from === 'parent' && winnerOf(config, ['agents', 'default_subagent_model']);
  return isReset ? { value: null, from: 'model' } : effort;
}

function parentValue(config: Config, key: string): RoleValue {
  return { value: shown(winnerOf(config, [key])?.value) ?? null, from: 'parent' };
}

function shown(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? maskStart(value, 500) : undefined;
}
