import type { Handlers } from '../core/handlers.ts';
import type { terminalRequests } from '../protocol/terminal.ts';
import { prepareLaunch } from './launch.ts';
import { threadMemories } from './thread-memories.ts';
import { setUse, useReport } from './use.ts';

export const handlers: Handlers<typeof terminalRequests> = {
  'memories/useReport': ({ threadId }, { host, cwd }) => useReport(host, cwd, threadId),
  'memories/use': ({ threadId, use }, { host, cwd }) => setUse(host, cwd, threadId, use),
  'memories/launch': (options, call) => prepareLaunch(call, options),
  'memories/threadMemories': ({ threadId }, { host, cwd }) => threadMemories(host, cwd, threadId),
};
