import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Host, perHost } from '../core/host.ts';
import { patchBetween } from '../protocol/list-patch.ts';
import type { Thread, ThreadListChanges } from '../protocol/threads.ts';
import { listThreads } from './list.ts';

/** A host has one client, so it keeps only the list that it sent last. */
const lastSent = perHost(() => ({ version: '', threads: [] as readonly Thread[] }));

/** Sending a year of threads again for each change would take ten times as long as finding that change. */
export function threadListChanges(host: Host, cwd: string, since: string | undefined): ThreadListChanges {
  const { threads, staleAt } = listThreads(host, cwd, { all: true });
  const sent = lastSent(host);
  const patch = since === sent.version ? patchBetween(sent.threads, threads, isSame) : threads;
  Object.assign(sent, { version: randomUUID(), threads });
  return { version: sent.version, patch, staleAt };
}

/** Most threads are the same object, and the rest differ at their top level if at all. */
function isSame(a: Thread, b: Thread): boolean {
  if (a === b) return true;
  const keys = Object.keys(a) as (keyof Thread)[];
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => a[key] === b[key] || isDeepStrictEqual(a[key], b[key]))
  );
}
