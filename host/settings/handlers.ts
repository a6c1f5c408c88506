import type { Handlers } from '../core/handlers.ts';
import { Failure } from '../protocol/failure.ts';
import type { settingsRequests } from '../protocol/settings.ts';
import { statusOf } from './status.ts';

const needsThreads = (): never => {
  throw new Failure({ code: 'internal', cause: 'threads are not read yet' });
};

// Status is the first thing that a host is asked, so all that writes is loaded later.
export const handlers: Handlers<typeof settingsRequests> = {
  'memories/status': (_params, { host, cwd }) => statusOf(host, cwd),
  'memories/enablePreview': needsThreads,
  'memories/enable': async ({ fromNow }, call) =>
    fromNow ? needsThreads() : (await import('./change.ts')).switchMemories(call, true),
  'memories/disable': async (_params, call) => (await import('./change.ts')).switchMemories(call, false),
  'memories/set': async ({ key, value, project = false }, call) =>
    (await import('./change.ts')).setSetting(call, key, value, project),
};
