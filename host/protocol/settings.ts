import * as v from 'valibot';
import type { Store, StoreVersion } from './core.ts';
import type { Message } from './messages.ts';
import { read, write } from './request.ts';

export type Origin = 'default' | 'system' | 'user' | 'project' | 'managed';

export interface Resolved<Value> {
  /** The effective value, after defaults and clamps. */
  value: Value;
  origin: Origin;
  /** The file that decides it. */
  file?: string;
}

export interface SettingValues {
  use_memories: boolean;
  generate_memories: boolean;
  disable_on_external_context: boolean;
  min_rate_limit_remaining_percent: number;
  min_rollout_idle_hours: number;
  max_rollout_age_days: number;
  max_rollouts_per_startup: number;
  max_raw_memories_for_consolidation: number;
  max_unused_days: number;
  extract_model: string;
  consolidation_model: string;
  version: StoreVersion | null;
  dual_write: boolean | null;
  dedicated_tools: boolean | null;
  consolidation_service_tier: string | null;
}

export type SettingKey = keyof SettingValues;

export interface Status {
  enabled: boolean;
  /** Where `enabled` comes from. */
  feature: Resolved<boolean>;
  store: Store & { exists: boolean };
  settings: { [Key in SettingKey]: Resolved<SettingValues[Key]> };
  /** The user's config.toml, there or not. */
  configFile: string;
  /** Worth knowing but no failure: a profile that would change a value, an ignored project file. */
  notices: Message[];
  /** Only in the reply to a change: what to tell the user about it, such as that a project overrides it. */
  outcome?: Message[];
  host: { name: string; platform: string; cwd: string; home: string; homeExists: boolean };
  /** Null when no Codex was found; `version` is null until it is known. */
  codex: { path: string; version: string | null } | null;
}

export interface EnablePreview {
  /** How far back Codex looks. */
  days: number;
  threads: number;
}

export const settingsRequests = {
  'memories/status': read({}).returns<Status>(),
  /** What enabling would mine. */
  'memories/enablePreview': read({}).returns<EnablePreview>(),
  'memories/enable': write({ fromNow: v.optional(v.boolean()) }).returns<Status>(),
  'memories/disable': write({}).returns<Status>(),
  /** Text is read as the key's type; null removes the key. */
  'memories/set': write({
    key: v.string(),
    value: v.nullable(v.union([v.string(), v.number(), v.boolean()])),
    project: v.optional(v.boolean()),
  }).returns<Status>(),
};
