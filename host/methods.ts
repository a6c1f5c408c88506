import { resolve } from 'node:path';
import * as v from 'valibot';
import { finishInterrupted } from './changes/interrupted.ts';
import type { Call, Handlers } from './core/handlers.ts';
import { type Host, perHost } from './core/host.ts';
import { Failure } from './protocol/failure.ts';
import type { Request } from './protocol/request.ts';
import { resolveSettings } from './settings/resolve.ts';

interface Entry {
  request: Request;
  run(params: unknown, call: Call): Promise<unknown>;
}

type Capability = (method: string) => Promise<Entry | undefined>;

/** Requests and handlers load on first use, so that a host starts with only what it is asked for. */
function capability<Requests extends Record<string, Request>>(
  loadRequests: () => Promise<Requests>,
  loadHandlers: () => Promise<{ handlers: Handlers<Requests> }>,
): Capability {
  return async (method) => {
    const requests = await loadRequests();
    const request = Object.hasOwn(requests, method) ? requests[method] : undefined;
    return (
      request && {
        request,
        run: async (params, call) => (await loadHandlers()).handlers[method as keyof Requests](params, call),
      }
    );
  };
}

const capabilities = [
  capability(
    async () => (await import('./protocol/settings.ts')).settingsRequests,
    () => import('./settings/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/threads.ts')).threadsRequests,
    () => import('./threads/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/rules.ts')).rulesRequests,
    () => import('./rules/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/terminal.ts')).terminalRequests,
    () => import('./terminal/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/update.ts')).updateRequests,
    () => import('./update/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/folder.ts')).folderRequests,
    () => import('./folder/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/memories.ts')).memoriesRequests,
    () => import('./memories/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/secrets.ts')).secretsRequests,
    () => import('./secrets/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/changes.ts')).changesRequests,
    () => import('./curation/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/transfer.ts')).transferRequests,
    () => import('./transfer/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/layers.ts')).layersRequests,
    () => import('./layers/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/health.ts')).healthRequests,
    () => import('./health/handlers.ts'),
  ),
  capability(
    async () => (await import('./protocol/overview.ts')).overviewRequests,
    () => import('./health/overview.ts'),
  ),
  capability(
    async () => (await import('./protocol/hosts.ts')).hostsRequests,
    () => import('./hosts/handlers.ts'),
  ),
];

/** No request may see half of a change that a killed host left behind. */
const recovered = perHost(finishInterrupted);

async function entryOf(method: string): Promise<Entry | undefined> {
  for (const find of capabilities) {
    const entry = await find(method);
    if (entry) return entry;
  }
  return undefined;
}

/** A method's declaration, if there is such a method. */
export async function requestOf(method: string): Promise<Request | undefined> {
  return (await entryOf(method))?.request;
}

/** Answers one request, for the server and the command line alike. It throws nothing but a masked `Failure`. */
export async function callMethod(
  host: Host,
  method: string,
  params: unknown,
  caller: Pick<Call, 'signal' | 'progress'>,
): Promise<unknown> {
  try {
    const entry = await entryOf(method);
    if (!entry) throw new Failure({ code: 'bad-request', cause: method });
    const checked = v.safeParse(entry.request.params, params ?? {});
    if (!checked.success) throw new Failure({ code: 'bad-request', cause: v.summarize(checked.issues) });
    const cwd = resolve(host.cwd, (checked.output as { cwd?: string | null }).cwd ?? '.');
    if (entry.request.steers && !resolveSettings(host, cwd).enabled)
      throw new Failure({ code: 'memories-disabled' });
    await recovered(host);
    const reply = await entry.run(checked.output, { host, cwd, ...caller });
    if (!entry.request.listsFiles) return reply;
    return (await import('./secrets/file-names.ts')).withShownFiles(host, reply);
  } catch (error) {
    const { maskedReason } = await import('./secrets/mask-values.ts');
    throw new Failure(maskedReason(host, error));
  }
}
