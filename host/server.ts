import { hostname } from 'node:os';
import * as v from 'valibot';
import {
  type CancellationToken,
  createMessageConnection,
  ErrorCodes,
  type MessageConnection,
  ResponseError,
} from 'vscode-jsonrpc/node';
import type { InitializeParams, InitializeResult } from 'vscode-languageserver-protocol';
import { version } from '../package.json';
import { watchCodex } from './codex/watch.ts';
import { batched } from './core/batch.ts';
import { Host } from './core/host.ts';
import { watcher } from './core/watcher.ts';
import { Rest } from './hosts/rest.ts';
import { Shutdown } from './hosts/shutdown.ts';
import { attachLanguageFeatures } from './lsp/attach.ts';
import { callMethod, requestOf } from './methods.ts';
import {
  failureCode,
  type HostOptions,
  hostOptions,
  type Notifications,
  type Topic,
} from './protocol/core.ts';
import { causeOf, reasonOf } from './protocol/failure.ts';
import { receiptParams, receiptRead } from './protocol/hosts.ts';
import { type Message, say } from './protocol/messages.ts';

/** Lets the client's first requests go ahead of background work. */
const backgroundDelayMs = 100;

/** Serves one client on stdio, and ends the process when that client is gone. */
export function serve(
  defaults: HostOptions = {},
  connection = createMessageConnection(process.stdin, process.stdout),
): void {
  const shutdown = new Shutdown();
  const exit = (): void => shutdown.begin();

  connection.onRequest('initialize', (params: InitializeParams): InitializeResult => {
    const host = new Host({ ...defaults, ...v.parse(hostOptions, params.initializationOptions ?? {}) });
    shutdown.closes(host);
    const rest = new Rest();
    answerRequests(connection, host, shutdown, rest);
    startBackgroundWork(connection, host);
    host.events.on('changed', () => rest.postpone());
    const capabilities = attachLanguageFeatures(connection, host);
    const place = `${hostname()}:${host.home}`;
    return { capabilities, serverInfo: { name: 'codex-memories', version }, place };
  });
  // LSP asks for a failing exit unless `shutdown` came first.
  connection.onNotification('exit', () => shutdown.begin(1));
  connection.onRequest('shutdown', () => {
    connection.onNotification('exit', exit);
    return null;
  });
  connection.onClose(exit);
  connection.onDispose(exit);
  process.stdout.on('error', exit);
  // Node makes this stream on first use, which can wait for the first answers.
  setTimeout(() => process.stderr.on('error', exit), backgroundDelayMs);
  process.on('SIGTERM', exit).on('SIGHUP', exit);
  connection.listen();
}

function answerRequests(connection: MessageConnection, host: Host, shutdown: Shutdown, rest: Rest): void {
  const receipts = (): Promise<typeof import('./hosts/receipts.ts')> => import('./hosts/receipts.ts');

  connection.onRequest(async (method: string, params: unknown, token: CancellationToken) => {
    const request = await requestOf(method);
    if (!request) return new ResponseError(ErrorCodes.MethodNotFound, method);
    const cancellation = new AbortController();
    token.onCancellationRequested(() => cancellation.abort());
    const { progressToken } = (params ?? {}) as { progressToken?: string };
    const progress = (message: Message): void => {
      if (progressToken) notify(connection, 'memories/progress', { token: progressToken, message });
    };
    const call = (): Promise<unknown> =>
      callMethod(host, method, params, { signal: cancellation.signal, progress });
    try {
      if (!request.writes) return await call();
      const write = v.is(receiptParams, params)
        ? receipts().then(({ withReceipt }) => withReceipt(host, params.receipt, call))
        : call();
      return await shutdown.waitsFor(write, cancellation);
    } catch (error) {
      const reason = reasonOf(error);
      return new ResponseError(failureCode, say(reason), reason);
    } finally {
      rest.postpone();
    }
  });
  connection.onNotification(receiptRead, (params: unknown) => {
    receipts()
      .then(({ discardReceipt }) => discardReceipt(host, v.parse(receiptParams, params).receipt))
      .catch((error: unknown) => console.error(causeOf(error)));
  });
}

function startBackgroundWork(connection: MessageConnection, host: Host): void {
  const announce = (topics: Topic[]): void => {
    if (topics.includes('config')) watchCodex(host, host.cwd);
    notify(connection, 'memories/changed', { topics });
  };
  host.events.on('changed', batched(announce, { delayMs: 15, gapMs: 120 }));
  host.events.on('notice', (message) => notify(connection, 'memories/notice', { message }));
  // Watching starts before the first answer, so that no change falls between the two.
  watchCodex(host, host.cwd);
  watcher(host).start();

  setTimeout(() => {
    import('./enforce/watch.ts')
      .then(({ keepEnforced }) => keepEnforced(host))
      .catch((error: unknown) => console.error(causeOf(error)));
  }, backgroundDelayMs);
}

function notify<Name extends keyof Notifications>(
  connection: MessageConnection,
  name: Name,
  params: Notifications[Name],
): void {
  // A client that has gone needs no news, and its leaving ends the process.
  Promise.resolve()
    .then(() => connection.sendNotification(name, params))
    .catch(() => undefined);
}
