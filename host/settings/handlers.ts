import type { Handlers } from '../core/handlers.ts';
import type { settingsRequests } from '../protocol/settings.ts';
import { statusOf } from './status.ts';

// Status is the first thing that a host is asked, so all that writes or reads a database is loaded later.
export const handlers: Handlers<typeof settingsRequests> = {
  'memories/status': (_params, { host, cwd }) => statusOf(host, cwd),
  'memories/enablePreview': async (_params, call) => (await import('./from-now.ts')).enablePreview(call),
  'memories/enable': async ({ fromNow }, call) => {
    const around = fromNow ? (await import('./from-now.ts')).excludingEarlierThreads(call) : undefined;
    return (await import('./change.ts')).switchMemories(call, true, around);
  },
  'memories/disable': async (_params, call) => (await import('./change.ts')).switchMemories(call, false),
  'memories/set': async ({ key, value, project = false }, call) =>
    (await import('./change.ts')).setSetting(call, key, value, project),
};
