import * as v from 'valibot';
import type { Message } from './messages.ts';

/** LSP's `initializationOptions`: where this host finds its Codex. Paths are the host's. */
export const hostOptions = v.object({
  home: v.optional(v.string()),
  cwd: v.optional(v.string()),
  codexPath: v.optional(v.string()),
  /** The folder of the official Codex extension, whose bundled Codex is the last resort. */
  officialExtension: v.optional(v.string()),
});
export type HostOptions = v.InferOutput<typeof hostOptions>;

export const storeVersions = ['v1', 'v2'] as const;
export type StoreVersion = (typeof storeVersions)[number];

export interface Store {
  version: StoreVersion;
  root: string;
}

export const topics = ['config', 'threads', 'store', 'journal', 'secrets', 'layers'] as const;
export type Topic = (typeof topics)[number];

export interface Notifications {
  'memories/changed': { topics: Topic[] };
  'memories/progress': { token: string; message: Message };
  /** Something that the host did by itself and the user should hear of. */
  'memories/notice': { message: Message };
}

/** The JSON-RPC error code whose `data` is a `Message`. */
export const failureCode = 1;
