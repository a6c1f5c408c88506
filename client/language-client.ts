import type { LogOutputChannel } from 'vscode';
import {
  BaseLanguageClient,
  CloseAction,
  ErrorAction,
  type MessageTransports,
  RevealOutputChannelOn,
  StreamMessageReader,
  StreamMessageWriter,
} from 'vscode-languageclient/node';
import type { HostOptions } from '../host/protocol/core.ts';
import type { HostProcess } from './host-process.ts';

/** Patterns, since TOML has no language id unless another extension gives one. The host ignores what isn't Codex's. */
const documentSelector = [
  { scheme: 'file', pattern: '**/{config,*.config,managed_config}.toml' },
  { scheme: 'file', pattern: '**/agents/**/*.toml' },
];

/** The local host's client, which also serves Codex's config files. It neither restarts the host nor shows a toast. */
export class ConfigLanguageClient extends BaseLanguageClient {
  readonly #child: HostProcess;

  constructor(child: HostProcess, options: HostOptions, log: LogOutputChannel) {
    super('codexMemories', 'Codex Memories', {
      documentSelector,
      initializationOptions: options,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, handled: true }),
      },
    });
    this.#child = child;
  }

  /** The session logs why it ended, and in better words. */
  override error(message: string, data?: unknown): void {
    this.debug(message, data, false);
  }

  protected override async createMessageTransports(): Promise<MessageTransports> {
    const reader = new StreamMessageReader(this.#child.frames);
    reader.partialMessageTimeout = 0;
    return { reader, writer: new StreamMessageWriter(this.#child.input) };
  }
}
