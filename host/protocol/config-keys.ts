import { t } from '@vscode/l10n';
import type { SettingKey, SettingValues } from './settings.ts';

export type Scalar = string | number | boolean;

/** What a key may hold. Codex moves an integer into `clamp`, and rejects one below `least`. */
export type KeyType =
  | { type: 'boolean' }
  | { type: 'integer'; clamp?: readonly [min: number, max: number]; least?: number }
  | { type: 'choice'; choices: readonly string[] }
  | { type: 'string'; suggestions?: readonly string[]; nonEmpty?: boolean };

export type KeySpec<Value = Scalar | null> = KeyType & {
  /** Null when Codex has no fixed default. */
  default: Value;
  /** A name that Codex still reads. */
  oldName?: string;
  meaning: () => string;
};

export type KeyTable = Readonly<Record<string, KeySpec>>;

export const featureKeys = {
  memories: {
    type: 'boolean',
    default: false,
    oldName: 'memory_tool',
    meaning: () => t('Turns memories on. While it is off, Codex neither uses nor generates them.'),
  },
} as const satisfies KeyTable;

/** The keys under `[memories]`. */
export const memoryKeys: { readonly [Key in SettingKey]: KeySpec<SettingValues[Key]> } = {
  use_memories: {
    type: 'boolean',
    default: true,
    meaning: () => t('Gives the memory summary to new threads.'),
  },
  generate_memories: {
    type: 'boolean',
    default: true,
    meaning: () =>
      t('Lets new threads contribute to memories. Earlier threads are still mined when it is off.'),
  },
  disable_on_external_context: {
    type: 'boolean',
    default: false,
    oldName: 'no_memories_if_mcp_or_web_search',
    meaning: () => t('Keeps threads that used web search or MCP tools out of memories.'),
  },
  min_rate_limit_remaining_percent: {
    type: 'integer',
    default: 25,
    clamp: [0, 100],
    meaning: () => t('Codex generates no memories while less than this percentage of your quota remains.'),
  },
  min_rollout_idle_hours: {
    type: 'integer',
    default: 6,
    clamp: [1, 48],
    meaning: () => t('Hours that a thread must be idle before Codex mines it.'),
  },
  max_rollout_age_days: {
    type: 'integer',
    default: 10,
    clamp: [0, 90],
    meaning: () => t('Codex does not mine threads that have been idle for more than this many days.'),
  },
  max_rollouts_per_startup: {
    type: 'integer',
    default: 2,
    clamp: [1, 128],
    least: 0,
    meaning: () => t('The most threads that Codex mines in one run.'),
  },
  max_raw_memories_for_consolidation: {
    type: 'integer',
    default: 256,
    clamp: [1, 4096],
    least: 0,
    meaning: () => t('The most thread recaps that Codex keeps and builds the summary from.'),
  },
  max_unused_days: {
    type: 'integer',
    default: 30,
    clamp: [0, 365],
    meaning: () => t('Days after which Codex drops a recap that no reply has cited.'),
  },
  extract_model: {
    type: 'string',
    default: 'gpt-6-luna',
    meaning: () => t('The model that writes the recap of each thread.'),
  },
  consolidation_model: {
    type: 'string',
    default: 'gpt-6.1-terra',
    meaning: () => t('The model that merges the recaps into the summary.'),
  },
  consolidation_service_tier: {
    type: 'string',
    default: null,
    meaning: () => t('The service tier that Codex asks for when it merges the recaps.'),
  },
  version: {
    type: 'choice',
    choices: ['v1', 'v2'],
    default: null,
    meaning: () => t('The store that Codex uses. Each store has its own memories; changing this moves none.'),
  },
  dual_write: {
    type: 'boolean',
    default: null,
    meaning: () =>
      t('When on, Codex fills the v2 store while it uses v1. When off, and no version is set, it uses v1.'),
  },
  dedicated_tools: {
    type: 'boolean',
    default: null,
    meaning: () => t('Gives the model tools of its own for reading memories.'),
  },
};

export function isSettingKey(name: string): name is SettingKey {
  return Object.hasOwn(memoryKeys, name);
}

export const settingKeys: readonly SettingKey[] = Object.keys(memoryKeys).filter(isSettingKey);

const efforts = ['minimal', 'low', 'medium', 'high', 'xhigh'];

export const agentKeys = {
  enabled: {
    type: 'boolean',
    default: true,
    meaning: () => t('Lets Codex hand work to subagents.'),
  },
  max_concurrent_threads_per_session: {
    type: 'integer',
    default: null,
    least: 1,
    oldName: 'max_threads',
    meaning: () => t('The most subagents that run at once in one session.'),
  },
  default_subagent_model: {
    type: 'string',
    default: null,
    meaning: () => t('The model of a subagent when neither its role nor the call names one.'),
  },
  default_subagent_reasoning_effort: {
    type: 'string',
    default: null,
    suggestions: efforts,
    nonEmpty: true,
    meaning: () => t('The reasoning effort of a subagent when neither its role nor the call names one.'),
  },
  max_depth: {
    type: 'integer',
    default: null,
    meaning: () => t('How many levels deep subagents may start subagents of their own.'),
  },
  job_max_runtime_seconds: {
    type: 'integer',
    default: null,
    least: 0,
    meaning: () => t('Seconds that a subagent may work on one item of a batch job.'),
  },
  interrupt_message: {
    type: 'boolean',
    default: null,
    meaning: () => t('Tells the model when the turn of a subagent was interrupted.'),
  },
} as const satisfies KeyTable;

/** The top-level keys of a role file. It may also hold any key of config.toml. */
export const roleKeys = {
  name: {
    type: 'string',
    default: null,
    meaning: () =>
      t('Required. The name by which Codex calls this role; the name of the file does not count.'),
  },
  description: {
    type: 'string',
    default: null,
    meaning: () => t('Required. Tells Codex when to choose this role.'),
  },
  developer_instructions: {
    type: 'string',
    default: null,
    meaning: () => t('Required. The instructions that a subagent in this role works by.'),
  },
  model: {
    type: 'string',
    default: null,
    meaning: () => t('The model of this role. It beats the one in the call and the default for subagents.'),
  },
  model_reasoning_effort: {
    type: 'string',
    default: null,
    suggestions: efforts,
    nonEmpty: true,
    meaning: () =>
      t('The reasoning effort of this role. It beats the one in the call and the default for subagents.'),
  },
  sandbox_mode: {
    type: 'choice',
    choices: ['read-only', 'workspace-write', 'danger-full-access'],
    default: null,
    meaning: () =>
      t(
        'What this role may change. Codex 0.177 does not apply it: a subagent gets the sandbox of its parent.',
      ),
  },
} as const satisfies KeyTable;

/** The tables of config.toml that this product knows. */
export const configTables: Readonly<Record<'features' | 'memories' | 'agents', KeyTable>> = {
  features: featureKeys,
  memories: memoryKeys,
  agents: agentKeys,
};
