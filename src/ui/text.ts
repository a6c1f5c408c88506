import { MarkdownString } from 'vscode';

// Titles, memories and paths are written by others. VS Code reads markup in more places than it seems.

/** For an input box, which holds one line. */
export function oneLine(text: string): string {
  return text.replaceAll(/\s+/g, ' ').trim();
}

/** For the status bar and quick picks, which turn `$(name)` into an icon. */
export function labelText(text: string): string {
  return text.replace(/\s+/g, ' ').replaceAll('$(', '$\u200b(');
}

/** For notifications, progress and view messages, which turn `[label](target)` into a link, even to a command. */
export function noticeText(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

/** For a view's message, where VS Code would cut off a path that is wider than the view, and every line with it. */
export function wrappable(text: string): string {
  return text.replaceAll(/\S{30,}/g, (word) => word.replaceAll(/[/\\]/g, '$&\u200b'));
}

/** For splicing into Markdown: no emphasis, link, bare address, table cell, icon or HTML survives. */
export function markdownText(text: string): string {
  return labelText(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** A tooltip of plain paragraphs, the first in bold. */
export function tooltip(heading: string, ...paragraphs: (string | undefined)[]): MarkdownString {
  const rest = paragraphs.flatMap((paragraph) => (paragraph ? markdownText(paragraph) : []));
  return new MarkdownString([`**${markdownText(heading.trim())}**`, ...rest].join('\n\n'));
}

export function shortened(text: string, length: number): string {
  const characters = Array.from(text);
  return characters.length > length
    ? `${characters
        .slice(0, length - 1)
        .join('')
        .trimEnd()}…`
    : text;
}
