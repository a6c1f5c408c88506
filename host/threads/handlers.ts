import { newChoice } from '../codex/thread-mode.ts';
import type { Handlers } from '../core/handlers.ts';
import type { threadsRequests } from '../protocol/threads.ts';
import { excludeThreads, setContribute } from './contribute.ts';
import { currentThread, findThread, listThreads } from './list.ts';
import { waitingThreads } from './minable.ts';

export const handlers: Handlers<typeof threadsRequests> = {
  'memories/threads': ({ all }, { host, cwd }) => listThreads(host, cwd, { all }),

  'memories/currentThread': ({ pinned }, { host, cwd }) => ({ thread: currentThread(host, cwd, pinned) }),

  'memories/contribute': async ({ threadId, contributes }, { host, cwd }) => {
    await setContribute(host, cwd, [threadId], newChoice(contributes, 'user'));
    return { thread: findThread(host, cwd, threadId) };
  },

  'memories/contributeMany': async ({ threadIds, contributes }, { host, cwd }) => ({
    threads: await setContribute(host, cwd, threadIds, newChoice(contributes, 'user')),
  }),

  'memories/waitingThreads': (_, { host, cwd }) => ({ count: waitingThreads(host, cwd).length }),

  'memories/excludeWaiting': async (_, { host, cwd }) => {
    const ids = waitingThreads(host, cwd).map((thread) => thread.id);
    return { threads: await excludeThreads(host, cwd, ids, 'generate-off') };
  },
};
