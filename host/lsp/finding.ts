import { t } from '@vscode/l10n';
import type { Scalar } from '../protocol/config-keys.ts';
import { editToml, type KeyEdit } from '../toml/edit.ts';
import { nameSpans, outlineOf, type Span } from '../toml/outline.ts';
import type { KeyPath } from '../toml/parse.ts';
import type { TomlFile } from '../toml/read.ts';
import { applySplices } from '../toml/splice.ts';

export interface Finding {
  code: string;
  /** An error is something that Codex rejects or ignores. */
  severity: 'error' | 'warning';
  message: string;
  /** Without a place, it is about the whole file. */
  at?: { name: KeyPath } | { value: KeyPath } | { span: Span };
  /** Worked out only when the user asks for them. */
  fixes?: () => Fix[];
}

export interface Fix {
  title: string;
  /** Another file than the one that the finding is in. */
  file?: string;
  /** The whole new text. */
  edit: (current: TomlFile) => string;
}

export function editing(title: string, ...edits: KeyEdit[]): Fix {
  return { title, edit: (current) => editToml(current, edits) };
}

export function removing(path: KeyPath): Fix {
  return editing(t('Remove {key}', { key: path.join('.') }), { path, value: null });
}

export function moving(title: string, from: KeyPath, to: KeyPath, value: Scalar): Fix {
  return editing(title, { path: from, value: null }, { path: to, value });
}

/** Gives a key or a table another name, wherever the text spells it. */
export function renaming(title: string, path: KeyPath, name: string): Fix {
  const edit = ({ text }: TomlFile): string =>
    applySplices(
      text,
      nameSpans(outlineOf(text), path).map((span) => ({ span, text: name })),
    );
  return { title, edit };
}

export function isScalar(value: unknown): value is Scalar {
  return ['string', 'number', 'boolean'].includes(typeof value);
}
