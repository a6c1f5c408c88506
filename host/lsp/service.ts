import { fileURLToPath } from 'node:url';
import { config as useTranslations } from '@vscode/l10n';
import type { MessageConnection } from 'vscode-jsonrpc/node';
import type * as lsp from 'vscode-languageserver-protocol';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Host } from '../core/host.ts';
import { causeOf } from '../protocol/failure.ts';
import { completionsAt } from './completion.ts';
import { diagnose } from './diagnostics.ts';
import { hoverAt } from './hover.ts';
import { quickFixes } from './quick-fixes.ts';
import { placeOf, type Subject, subjectOf } from './subject.ts';

const automatic = 2;

/** The open documents of one client, and the answers about them. */
export class LanguageService {
  readonly #connection: MessageConnection;
  readonly #host: Host;
  readonly #documents = new Map<string, TextDocument>();
  readonly #stale = new Set<string>();

  constructor(connection: MessageConnection, host: Host) {
    this.#connection = connection;
    this.#host = host;
    // An editor shows these texts as they come, so they are translated here, with the editor's bundle.
    const bundle = host.env['CODEX_MEMORIES_L10N'];
    if (bundle) useTranslations({ fsPath: bundle });
    host.events.on('changed', (topic) => {
      if (topic === 'config' || topic === 'layers')
        for (const uri of this.#documents.keys()) this.#refresh(uri);
    });
  }

  didOpen({ textDocument: { uri, languageId, version, text } }: lsp.DidOpenTextDocumentParams): void {
    this.#documents.set(uri, TextDocument.create(uri, languageId, version, text));
    this.#refresh(uri);
  }

  didChange({ textDocument: { uri, version }, contentChanges }: lsp.DidChangeTextDocumentParams): void {
    const document = this.#documents.get(uri);
    if (document) TextDocument.update(document, contentChanges, version);
    this.#refresh(uri);
  }

  didClose({ textDocument: { uri } }: lsp.DidCloseTextDocumentParams): void {
    this.#documents.delete(uri);
    this.#refresh(uri);
  }

  completion({ textDocument, position }: lsp.CompletionParams): lsp.CompletionItem[] {
    return (
      this.#about(textDocument.uri, (subject, document) => completionsAt(subject, document, position)) ?? []
    );
  }

  hover({ textDocument, position }: lsp.HoverParams): lsp.Hover | null {
    return this.#about(textDocument.uri, (subject, document) => hoverAt(subject, document, position)) ?? null;
  }

  codeAction({ textDocument, range, context }: lsp.CodeActionParams): lsp.CodeAction[] {
    // An editor asks at each move of the cursor.
    if (context.diagnostics.length === 0 && context.triggerKind === automatic) return [];
    const open = [...this.#documents.values()];
    return (
      this.#about(textDocument.uri, (subject, document) => quickFixes(subject, document, range, open)) ?? []
    );
  }

  /** Keystrokes that arrive together are judged once. */
  #refresh(uri: string): void {
    if (this.#stale.has(uri)) return;
    this.#stale.add(uri);
    setImmediate(() => {
      this.#stale.delete(uri);
      this.#publish(uri).catch((error: unknown) => console.error(causeOf(error)));
    });
  }

  async #publish(uri: string): Promise<void> {
    const diagnostics = this.#about(uri, diagnose)?.map(({ diagnostic }) => diagnostic) ?? [];
    const params: lsp.PublishDiagnosticsParams = {
      uri,
      version: this.#documents.get(uri)?.version,
      diagnostics,
    };
    await this.#connection.sendNotification('textDocument/publishDiagnostics', params);
  }

  #about<T>(uri: string, answer: (subject: Subject, document: TextDocument) => T): T | undefined {
    const document = this.#documents.get(uri);
    const place = document && uri.startsWith('file:') ? placeOf(this.#host, fileURLToPath(uri)) : undefined;
    return document && place && answer(subjectOf(this.#host, place, document.getText()), document);
  }
}
