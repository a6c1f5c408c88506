import { isDeepStrictEqual } from 'node:util';
import { t } from '@vscode/l10n';
import {
  CodeAction,
  CodeActionKind,
  type CodeActionProvider,
  Diagnostic,
  DiagnosticSeverity,
  type Disposable,
  languages,
  Range,
  type TextDocument,
  type Uri,
} from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { SecretFinding } from '../../host/protocol/secrets.ts';
import { memoryUri } from '../folder/uri.ts';
import { noticeText } from '../ui/text.ts';
import type { FindingSubject } from './actions.ts';

interface Problem {
  subject: FindingSubject;
  uri: Uri;
  diagnostic: Diagnostic;
}

/** The findings in the Problems panel, and their quick fixes. */
export class SecretProblems implements CodeActionProvider, Disposable {
  readonly #collection = languages.createDiagnosticCollection('codexMemories.secrets');
  #problems: Problem[] = [];

  show(host: HostConnection, findings: readonly SecretFinding[]): void {
    // Setting the same again would make the panel drop the quick fixes of the selected row.
    const shown = this.#problems.map(({ subject }) => subject.finding);
    if (this.#problems[0]?.subject.host === host && isDeepStrictEqual(shown, findings)) return;
    this.#problems = findings.map((finding) => ({
      subject: { host, finding },
      uri: memoryUri(host, finding.store, finding.file),
      diagnostic: diagnosticOf(finding),
    }));
    this.#collection.clear();
    this.#collection.set(this.#problems.map(({ uri, diagnostic }) => [uri, [diagnostic]]));
  }

  provideCodeActions(document: TextDocument, range: Range): CodeAction[] {
    return this.#problems
      .filter(
        ({ uri, diagnostic }) => diagnostic.range.intersection(range) && String(uri) === String(document.uri),
      )
      .flatMap((problem) => [
        quickFix(t('Scrub This Secret…'), 'codexMemories.scrub', problem),
        quickFix(t('Dismiss as a False Alarm'), 'codexMemories.dismissSecret', problem),
      ]);
  }

  dispose(): void {
    this.#collection.dispose();
  }
}

function diagnosticOf({ line, column, endLine, endColumn, rule, masked }: SecretFinding): Diagnostic {
  const range = new Range(line - 1, column - 1, endLine - 1, endColumn - 1);
  const message = noticeText(t('Secret in Codex’s memories: {masked}', { masked }));
  return Object.assign(new Diagnostic(range, message, DiagnosticSeverity.Warning), {
    source: 'Codex Memories',
    code: rule,
  });
}

function quickFix(title: string, command: string, { subject, diagnostic }: Problem): CodeAction {
  return Object.assign(new CodeAction(title, CodeActionKind.QuickFix), {
    diagnostics: [diagnostic],
    command: { title, command, arguments: [subject] },
  });
}
