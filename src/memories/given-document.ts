import { t } from '@vscode/l10n';
import {
  CodeLens,
  type CodeLensProvider,
  EventEmitter,
  languages,
  OverviewRulerLane,
  Range,
  type TextDocument,
  type TextDocumentContentProvider,
  ThemeColor,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { HostConnection } from '../../client/host-connection.ts';
import type { Given } from '../../host/protocol/memories.ts';
import { say } from '../../host/protocol/messages.ts';
import { numberText } from '../../host/protocol/wording/language.ts';
import { sayGiven, sayGivenPart } from '../../host/protocol/wording/memories.ts';
import type { App } from '../app/app.ts';
import { inform } from '../ui/dialogs.ts';
import { startOfLine } from '../ui/lines.ts';
import { schemes } from '../ui/schemes.ts';
import { labelText } from '../ui/text.ts';

const scheme = schemes.givenToNewThreads;

/** "What Codex Is Given": the text is exactly Codex's, and all that we say of it is drawn around it. */
export class GivenDocument implements TextDocumentContentProvider, CodeLensProvider {
  readonly #stale = new EventEmitter<Uri>();
  readonly #loaded = new EventEmitter<void>();
  readonly onDidChange = this.#stale.event;
  readonly onDidChangeCodeLenses = this.#loaded.event;

  /** By host id. */
  readonly #shown = new Map<string, Given>();
  readonly #foreign = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.inactiveSelectionBackground'),
    overviewRulerColor: new ThemeColor('editorOverviewRuler.infoForeground'),
    overviewRulerLane: OverviewRulerLane.Left,
  });

  constructor(private readonly app: App) {
    app.keep(
      this.#stale,
      this.#loaded,
      this.#foreign,
      workspace.registerTextDocumentContentProvider(scheme, this),
      languages.registerCodeLensProvider({ scheme }, this),
      window.onDidChangeVisibleTextEditors(() => this.#shade()),
      workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === scheme && this.#shade()),
    );
    app.onChange(['store', 'config'], () => this.#stale.fire(uriOf(app.host)));
  }

  async show(host: HostConnection): Promise<void> {
    const { withheld } = await host.request('memories/given', {});
    if (withheld) return inform(say(withheld));
    await window.showTextDocument(uriOf(host));
  }

  async provideTextDocumentContent({ authority }: Uri): Promise<string> {
    const given = await this.app.hosts.withId(authority).request('memories/given', {});
    this.#shown.set(authority, given);
    // With another project the text stays the same, and only what is said of it changes.
    this.#loaded.fire();
    this.#shade();
    return given.text;
  }

  provideCodeLenses({ uri }: TextDocument): CodeLens[] {
    const given = this.#shown.get(uri.authority);
    if (!given) return [];
    if (given.withheld) return [lens(1, say(given.withheld))];
    const { parts, cut } = given;
    return [
      ...sayGiven(given).map((sentence) => lens(1, sentence)),
      ...(cut ? [lens(cut.line, t('Codex cuts {bytes} bytes here', { bytes: numberText(cut.bytes) }))] : []),
      ...parts.flatMap((part) =>
        part.project && part.lines ? lens(part.lines.first, sayGivenPart(part)) : [],
      ),
    ];
  }

  #shade(): void {
    for (const editor of window.visibleTextEditors) {
      const { uri } = editor.document;
      const given = uri.scheme === scheme ? this.#shown.get(uri.authority) : undefined;
      const ranges = given?.parts.flatMap(({ relation, lines }) =>
        relation === 'other' && lines ? new Range(lines.first - 1, 0, lines.last - 1, 0) : [],
      );
      if (ranges) editor.setDecorations(this.#foreign, ranges);
    }
  }
}

function uriOf(host: HostConnection): Uri {
  return Uri.from({ scheme, authority: host.id, path: `/${t('What Codex Is Given')}.md` });
}

function lens(line: number, text: string): CodeLens {
  return new CodeLens(startOfLine(line), { title: labelText(text), command: '' });
}
