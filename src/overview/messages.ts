import * as v from 'valibot';
import type { Message } from '../../host/protocol/messages.ts';
import type { Overview } from '../../host/protocol/overview.ts';
import { threadStates } from '../../host/protocol/threads.ts';

export type Content =
  | { kind: 'overview'; overview: Overview; hostName: string | undefined; checkingQuota: boolean }
  | { kind: 'problem'; reason: Message };

/** The page gets nothing until it reports ready, and then its language first. */
export type ToPage = { kind: 'language'; bundle: Record<string, string> } | Content;

export const fromPage = v.variant('kind', [
  v.object({ kind: v.picklist(['ready', 'check-quota']) }),
  v.object({
    kind: v.literal('command'),
    name: v.picklist(['enable', 'update', 'showGiven', 'copyReport']),
  }),
  v.object({
    kind: v.literal('threads'),
    states: v.optional(v.array(v.picklist(threadStates))),
    ids: v.optional(v.array(v.string())),
  }),
  v.object({
    kind: v.literal('memories'),
    threadId: v.optional(v.string()),
    project: v.optional(v.string()),
  }),
  /** The page only names a finding, so it can run no fix that the host has not offered. */
  v.object({ kind: v.literal('fix'), finding: v.string() }),
]);
export type FromPage = v.InferOutput<typeof fromPage>;
