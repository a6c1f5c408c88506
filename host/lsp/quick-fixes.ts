import { fileURLToPath, pathToFileURL } from 'node:url';
import type { CodeAction, Range, TextEdit, WorkspaceEdit } from 'vscode-languageserver-protocol';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { isFailure } from '../protocol/failure.ts';
import { readToml, tomlFileOf } from '../toml/read.ts';
import { diagnose } from './diagnostics.ts';
import type { Fix } from './finding.ts';
import { placeOf, type Subject } from './subject.ts';

/** The fixes for what is wrong on the lines of `range`. The editor applies them, and the user saves. */
export function quickFixes(
  subject: Subject,
  document: TextDocument,
  range: Range,
  open: TextDocument[],
): CodeAction[] {
  return diagnose(subject, document)
    .filter(
      ({ diagnostic }) =>
        diagnostic.range.start.line <= range.end.line && diagnostic.range.end.line >= range.start.line,
    )
    .flatMap(({ finding, diagnostic }) =>
      (finding.fixes?.() ?? []).flatMap((fix, index): CodeAction[] => {
        try {
          const edit =
            fix.file === undefined
              ? editOf(document, fix.edit(subject.draft))
              : editElsewhere(subject, fix, fix.file, open);
          // An editor applies a preferred fix on one key press, which must never grant trust.
          const isPreferred = index === 0 && fix.file === undefined;
          return [{ title: fix.title, kind: 'quickfix', diagnostics: [diagnostic], isPreferred, edit }];
        } catch (error) {
          if (isFailure(error)) return [];
          throw error;
        }
      }),
    );
}

function editElsewhere({ host }: Subject, fix: Fix, file: string, open: TextDocument[]): WorkspaceEdit {
  const opened = open.find(
    ({ uri }) => uri.startsWith('file:') && placeOf(host, fileURLToPath(uri))?.file === file,
  );
  if (opened) return editOf(opened, fix.edit(tomlFileOf(file, opened.getText())));
  const saved = readToml(host, file);
  // An editor's document has no BOM.
  const text = saved.text.replace(/^\uFEFF/, '');
  const uri = pathToFileURL(file).href;
  const edits = [difference(TextDocument.create(uri, 'toml', 0, text), fix.edit({ ...saved, text }))];
  if (saved.exists) return { changes: { [uri]: edits } };
  const create = { kind: 'create', uri, options: { ignoreIfExists: true } } as const;
  return { documentChanges: [create, { textDocument: { uri, version: null }, edits }] };
}

function editOf(document: TextDocument, text: string): WorkspaceEdit {
  return { changes: { [document.uri]: [difference(document, text)] } };
}

/** One edit over the lines that differ. */
function difference(document: TextDocument, text: string): TextEdit {
  const before = document.getText().split(/(?<=\n)/);
  const after = text.split(/(?<=\n)/);
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const startOf = (line: number): Range['start'] =>
    document.positionAt(before.slice(0, line).join('').length);
  return {
    range: { start: startOf(head), end: startOf(before.length - tail) },
    newText: after.slice(head, after.length - tail).join(''),
  };
}
