import type { MessageConnection } from 'vscode-jsonrpc/node';
import type { ServerCapabilities } from 'vscode-languageserver-protocol';
import type { Host } from '../core/host.ts';
import type { LanguageService } from './service.ts';

const incrementalSync = 2;

/** Serves Codex's config and role files. Nothing of that is loaded before the first document opens. */
export function attachLanguageFeatures(connection: MessageConnection, host: Host): ServerCapabilities {
  let loading: Promise<LanguageService> | undefined;
  // All wait on one promise, so messages keep their order.
  const service = (): Promise<LanguageService> =>
    (loading ??= import('./service.ts').then(({ LanguageService }) => new LanguageService(connection, host)));

  for (const name of ['didOpen', 'didChange', 'didClose'] as const) {
    connection.onNotification(`textDocument/${name}`, async (params) => (await service())[name](params));
  }
  for (const name of ['completion', 'hover', 'codeAction'] as const) {
    connection.onRequest(`textDocument/${name}`, async (params): Promise<unknown> =>
      (await service())[name](params),
    );
  }
  return {
    textDocumentSync: { openClose: true, change: incrementalSync },
    completionProvider: { triggerCharacters: ['.', '['] },
    hoverProvider: true,
    codeActionProvider: { codeActionKinds: ['quickfix'] },
  };
}
