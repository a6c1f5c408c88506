import { PassThrough } from 'node:stream';
import type { LogOutputChannel } from 'vscode';
import { createMessageConnection } from 'vscode-jsonrpc/node';
import {
  BaseLanguageClient,
  CloseAction,
  type DocumentSelector,
  ErrorAction,
  type MessageTransports,
  RevealOutputChannelOn,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageclient/node';
import type { Session } from './session.ts';

const diagnostics = 'textDocument/publishDiagnostics';

/** Joins a session that is already running, and ends with it. It neither restarts the host nor shows a toast. */
export class SessionLanguageClient extends BaseLanguageClient {
  readonly #session: Session;

  constructor(session: Session, documentSelector: DocumentSelector, log: LogOutputChannel) {
    super('codexMemories', 'Codex Memories', {
      documentSelector,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
    this.#session = session;
  }

  /** The link logs why it ended, and in better words. */
  override error(message: string, data?: unknown): void {
    this.debug(message, data, false);
  }

  /** What concerns documents is relayed. Starting and stopping the host are the session's business. */
  protected override async createMessageTransports(): Promise<MessageTransports> {
    const session = this.#session;
    const [toHost, fromHost] = [new PassThrough(), new PassThrough()];
    const relay = createMessageConnection(toHost, fromHost);
    relay.onRequest('initialize', () => ({ ...session.greeting }));
    relay.onRequest('shutdown', () => null);
    relay.onRequest((method, params, token) => session.request(method, params ?? {}, token));
    relay.onNotification((method, params) => {
      if (method.startsWith('textDocument/')) session.notify(method, params);
    });
    session.on(diagnostics, (params) => void relay.sendNotification(diagnostics, params));
    relay.listen();
    void session.ended.then(() => {
      relay.dispose();
      fromHost.end();
    });
    return { reader: new StreamMessageReader(fromHost), writer: new StreamMessageWriter(toHost) };
  }
}
