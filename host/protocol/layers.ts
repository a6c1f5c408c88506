import * as v from 'valibot';
import type { Given } from './memories.ts';
import type { Message } from './messages.ts';
import { proposalRequests } from './proposals.ts';
import { read } from './request.ts';
import type { Origin, Resolved } from './settings.ts';

/** Codex reads the `loaded` files, and the start of a `cut` one. */
export type InstructionState =
  | 'loaded'
  | 'cut'
  | 'past-budget'
  | 'hidden'
  | 'empty'
  | 'untrusted'
  | 'unreadable';

export interface InstructionFile {
  path: string;
  scope: 'global' | 'project';
  state: InstructionState;
  bytes: number;
  loadedBytes: number;
  /** The first line that Codex doesn't read in full. */
  cutLine?: number;
  /** The file that Codex takes from this folder instead. */
  hiddenBy?: string;
}

export interface Chain {
  /** What Codex loads, in its order. */
  instructions: InstructionFile[];
  /** The same, with the files that it passes over in their places. */
  instructionFiles: InstructionFile[];
  /** In bytes, for the project's files together. The global file doesn't count. */
  budget: { limit: number; needed: number };
}

export interface Knowledge {
  index: string;
  exists: boolean;
  /** Whether the instructions that Codex loads name the folder. */
  announced: boolean;
  /** `unlisted` is a file that the index lacks, and `missing` a link to no file. */
  entries: { path: string; title: string; state: 'listed' | 'unlisted' | 'missing' }[];
}

export interface ConfigKey {
  path: string[];
  /** As TOML. Left out for tables that may hold credentials. */
  value?: string;
  /** The layer that wins, if this one doesn't. */
  overriddenBy?: { origin: Origin; file: string };
}

export interface ConfigFile {
  path: string;
  origin: Origin;
  /** False in a project that isn't trusted. */
  active: boolean;
  keys: ConfigKey[];
  problem?: Message;
}

/** `parent` is the thread that starts the subagent; `value` is then what the config gives a new thread. */
export interface RoleValue {
  value: string | null;
  from: 'role' | 'agents' | 'parent' | 'model';
}

export interface AgentRole {
  /** The file's name, if it gives none. */
  name: string;
  path: string;
  origin: Origin;
  state: 'loaded' | 'invalid' | 'untrusted' | 'replaced';
  /** Why Codex doesn't load it; empty if it does. */
  problems: Message[];
  description: string;
  model: RoleValue;
  effort: RoleValue;
  /** Always the parent's: Codex lays that over the role's own. */
  sandbox: RoleValue;
  /** The `sandbox_mode` in the file. */
  askedSandbox?: string;
}

export interface Layers extends Chain {
  folder: string;
  root: string;
  knowledge: Knowledge;
  /** Null while the config is broken. */
  summary: Pick<Given, 'bytes' | 'limit' | 'cut' | 'withheld'> | null;
  /** The files that exist, highest first. */
  config: ConfigFile[];
  roles: AgentRole[];
  subagents: { enabled: boolean; limit: Resolved<number | null> };
  /** Why Codex would start no thread here. */
  problems: Message[];
}

export const layersRequests = {
  ...proposalRequests,
  'memories/layers': read({}).returns<Layers>(),
  /** Where one of the config files for `cwd` sets a key. */
  'memories/keyLine': read({ file: v.string(), path: v.array(v.string()) }).returns<{ line: number }>(),
};
