import { pathToFileURL } from 'node:url';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { HostClient } from './host-client.ts';
import { until } from './index.ts';

/** One document as an editor holds it. A `|` in its text marks the cursor. */
export class Editor {
  readonly uri: string;
  readonly #host: HostClient;
  #document: TextDocument;
  #cursor = 0;

  constructor(host: HostClient, path: string) {
    this.#host = host;
    this.uri = pathToFileURL(path).href;
    this.#document = TextDocument.create(this.uri, 'toml', 0, '');
    void host.notify('textDocument/didOpen', {
      textDocument: { uri: this.uri, languageId: 'toml', version: 0, text: '' },
    });
  }

  get text() {
    return this.#document.getText();
  }

  /** The latest diagnostics for the present text, each with the text that it underlines. */
  get diagnostics(): any[] | undefined {
    return this.#host
      .received('textDocument/publishDiagnostics')
      .findLast(({ uri, version }) => uri === this.uri && version === this.#document.version)
      ?.diagnostics.map((each: any) => ({ ...each, underlined: this.#document.getText(each.range) }));
  }

  /** Replaces the text, and gives its diagnostics. */
  async show(marked: string) {
    const text = marked.replace('|', '');
    const version = this.#document.version + 1;
    this.#cursor = marked.indexOf('|');
    this.#document = TextDocument.create(this.uri, 'toml', version, text);
    await this.#host.notify('textDocument/didChange', {
      textDocument: { uri: this.uri, version },
      contentChanges: [{ text }],
    });
    await until('diagnostics', () => this.diagnostics !== undefined);
    return this.diagnostics!;
  }

  async ask(feature: 'hover' | 'completion', marked: string) {
    await this.show(marked);
    const position = this.#document.positionAt(this.#cursor);
    return this.#host.request(`textDocument/${feature}`, { textDocument: { uri: this.uri }, position });
  }

  fixes({ range }: any): Promise<any[]> {
    return this.#host.request('textDocument/codeAction', {
      textDocument: { uri: this.uri },
      range,
      context: { diagnostics: [] },
    });
  }

  /** The text after these edits. */
  edited(edits: any[]) {
    return TextDocument.applyEdits(this.#document, edits);
  }
}
