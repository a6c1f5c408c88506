import { resolve } from 'node:path';
import * as v from 'valibot';
import { finishInterrupted } from './changes/interrupted.ts';
import type { Call, Handlers } from './core/handlers.ts';
import { type Host, perHost } from './core/host.ts';
import { Failure, reasonOf } from './protocol/failure.ts';
import type { Request } from './protocol/request.ts';
import { changesRequests } from './protocol/changes.ts';
import { folderRequests } from './protocol/folder.ts';
import { healthRequests } from './protocol/health.ts';
import { hostsRequests } from './protocol/hosts.ts';
import { layersRequests } from './protocol/layers.ts';
import { memoriesRequests } from './protocol/memories.ts';
import { overviewRequests } from './protocol/overview.ts';
import { rulesRequests } from './protocol/rules.ts';
import { secretsRequests } from './protocol/secrets.ts';
import { settingsRequests } from './protocol/settings.ts';
import { terminalRequests } from './protocol/terminal.ts';
import { threadsRequests } from './protocol/threads.ts';
import { transferRequests } from './protocol/transfer.ts';
import { updateRequests } from './protocol/update.ts';
import { resolveSettings } from './settings/resolve.ts';

interface Entry {
  request: Request;
  run(params: unknown, call: Call): Promise<unknown>;
}

/** Pairs requests with handlers that load on first use, so that a host starts with only what it is asked for. */
function capability<Requests extends Record<string, Request>>(
  requests: Requests,
  load: () => Promise<{ handlers: Handlers<Requests> }>,
): [string, Entry][] {
  return Object.entries(requests).map(([method, request]) => [
    method,
    { request, run: async (params, call) => (await load()).handlers[method as keyof Requests](params, call) },
  ]);
}

const methods = new Map([
  ...capability(settingsRequests, () => import('./settings/handlers.ts')),
  ...capability(threadsRequests, () => import('./threads/handlers.ts')),
  ...capability(rulesRequests, () => import('./rules/handlers.ts')),
  ...capability(terminalRequests, () => import('./terminal/handlers.ts')),
  ...capability(updateRequests, () => import('./update/handlers.ts')),
  ...capability(folderRequests, () => import('./folder/handlers.ts')),
  ...capability(memoriesRequests, () => import('./memories/handlers.ts')),
  ...capability(secretsRequests, () => import('./secrets/handlers.ts')),
  ...capability(changesRequests, () => import('./curation/handlers.ts')),
  ...capability(transferRequests, () => import('./transfer/handlers.ts')),
  ...capability(layersRequests, () => import('./layers/handlers.ts')),
  ...capability(healthRequests, () => import('./health/handlers.ts')),
  ...capability(overviewRequests, () => import('./health/overview.ts')),
  ...capability(hostsRequests, () => import('./hosts/handlers.ts')),
]);

/** No request may see half of a change that a killed host left behind. */
const recovered = perHost(finishInterrupted);

export function hasMethod(method: string): boolean {
  return methods.has(method);
}

/** Answers one request, for the server and the command line alike. It throws nothing but a masked `Failure`. */
export async function callMethod(
  host: Host,
  method: string,
  params: unknown,
  caller: Pick<Call, 'signal' | 'progress'>,
): Promise<unknown> {
  try {
    const entry = methods.get(method);
    if (!entry) throw new Failure({ code: 'bad-request', cause: method });
    const checked = v.safeParse(entry.request.params, params ?? {});
    if (!checked.success) throw new Failure({ code: 'bad-request', cause: v.summarize(checked.issues) });
    const cwd = resolve(host.cwd, (checked.output as { cwd?: string | null }).cwd ?? '.');
    if (entry.request.steers && !resolveSettings(host, cwd).enabled)
      throw new Failure({ code: 'memories-disabled' });
    await recovered(host);
    return await entry.run(checked.output, { host, cwd, ...caller });
  } catch (error) {
    const { maskValues } = await import('./secrets/mask-values.ts');
    throw new Failure(maskValues(reasonOf(error)));
  }
}
