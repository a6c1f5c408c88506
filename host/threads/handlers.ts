import type { Handlers } from '../core/handlers.ts';
import type { threadsRequests } from '../protocol/threads.ts';
import { scanAhead } from '../secrets/known.ts';
import { chooseContribute, excludeThreads } from './contribute.ts';
import { currentThread, findThread, listThreads } from './list.ts';
import { waitingThreads } from './minable.ts';

export const handlers: Handlers<typeof threadsRequests> = {
  'memories/threads': async ({ all }, { host, cwd, signal }) => {
    await scanAhead(host, signal);
    return listThreads(host, cwd, { all });
  },

  'memories/currentThread': async ({ pinned }, { host, cwd, signal }) => {
    await scanAhead(host, signal);
    return { thread: currentThread(host, cwd, pinned) };
  },

  'memories/contribute': async ({ threadId, contributes }, { host, cwd }) => {
    await chooseContribute(host, cwd, [threadId], contributes);
    return { thread: findThread(host, cwd, threadId) };
  },

  'memories/contributeMany': async ({ threadIds, contributes }, { host, cwd }) => ({
    threads: await chooseContribute(host, cwd, threadIds, contributes),
  }),

  'memories/waitingThreads': (_, { host, cwd }) => ({ count: waitingThreads(host, cwd).length }),

  'memories/excludeWaiting': async (_, { host, cwd }) => {
    const ids = waitingThreads(host, cwd).map((thread) => thread.id);
    return { threads: await excludeThreads(host, cwd, ids, 'generate-off') };
  },
};
