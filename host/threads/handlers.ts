import type { Handlers } from '../core/handlers.ts';
import type { Host } from '../core/host.ts';
import type { threadsRequests } from '../protocol/threads.ts';
import { scanAhead } from '../secrets/known.ts';
import { chooseContribute, excludeThreads } from './contribute.ts';
import { currentThread, findThread, listThreads } from './list.ts';
import { threadListChanges } from './list-changes.ts';
import { waitingThreads } from './minable.ts';
import { readLogsAhead } from './use-pending.ts';

export const handlers: Handlers<typeof threadsRequests> = {
  'memories/threads': async ({ all }, { host, cwd, signal }) => {
    await readAhead(host, signal);
    return listThreads(host, cwd, { all });
  },

  'memories/threadChanges': async ({ since }, { host, cwd, signal }) => {
    await readAhead(host, signal);
    return threadListChanges(host, cwd, since);
  },

  'memories/currentThread': async ({ pinned }, { host, cwd, signal }) => {
    await readAhead(host, signal);
    return { thread: currentThread(host, cwd, pinned) };
  },

  'memories/contribute': async ({ threadId, contributes }, call) => {
    await chooseContribute(call, [threadId], contributes);
    return { thread: findThread(call.host, call.cwd, threadId) };
  },

  'memories/contributeMany': async ({ threadIds, contributes }, call) => ({
    threads: await chooseContribute(call, threadIds, contributes),
  }),

  'memories/waitingThreads': (_, { host, cwd }) => ({ count: waitingThreads(host, cwd).length }),

  'memories/excludeWaiting': async (_, call) => {
    const ids = waitingThreads(call.host, call.cwd).map((thread) => thread.id);
    return { threads: await excludeThreads(call, ids, 'generate-off') };
  },
};

/** The long reads that a description of threads needs, done so that other requests get through. */
async function readAhead(host: Host, signal: AbortSignal): Promise<void> {
  await scanAhead(host, signal);
  await readLogsAhead(host);
}
