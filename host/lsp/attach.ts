import type { MessageConnection } from 'vscode-jsonrpc/node';
import type { ServerCapabilities } from 'vscode-languageserver-protocol';
import type { Host } from '../core/host.ts';

export function attachLanguageFeatures(_connection: MessageConnection, _host: Host): ServerCapabilities {
  return {};
}
