import type { Handlers } from '../core/handlers.ts';
import type { terminalRequests } from '../protocol/terminal.ts';
import { readLogsAhead } from '../threads/use-pending.ts';
import { prepareLaunch } from './launch.ts';
import { threadMemories } from './thread-memories.ts';
import { setUse, useReport } from './use.ts';

export const handlers: Handlers<typeof terminalRequests> = {
  'memories/useReport': async ({ threadId }, { host, cwd }) => {
    await readLogsAhead(host, [threadId]);
    return useReport(host, cwd, threadId);
  },

  'memories/use': async ({ threadId, use }, { host, cwd }) => {
    await readLogsAhead(host, [threadId]);
    return setUse(host, cwd, threadId, use);
  },

  'memories/launch': async (options, call) => {
    if (options.resume !== undefined) await readLogsAhead(call.host, [options.resume]);
    return prepareLaunch(call, options);
  },

  'memories/threadMemories': ({ threadId }, { host, cwd }) => threadMemories(host, cwd, threadId),
};
