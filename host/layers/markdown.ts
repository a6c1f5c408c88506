import { parser } from '@lezer/markdown';

interface Heading {
  title: string;
  start: number;
}

export function headingsOf(text: string): Heading[] {
  const headings: Heading[] = [];
  const plain = plainly(text);
  const { topNode } = parser.parse(plain);
  for (let node = topNode.firstChild; node; node = node.nextSibling) {
    if (!node.name.includes('Heading')) continue;
    const [line = ''] = plain.slice(node.from, node.to).split('\n', 1);
    headings.push({ title: line.replace(/^#+/, '').trim(), start: node.from });
  }
  return headings;
}

/** The targets of a text's links, as they are written. */
export function linksOf(text: string): string[] {
  const targets: string[] = [];
  parser.parse(plainly(text)).iterate({
    enter({ name, from, to }) {
      if (name === 'URL') targets.push(text.slice(from, to).replace(/^<(.*)>$/, '$1'));
    },
  });
  return targets;
}

/** Adds a block at the end of the section of that title, which is appended if there is none. Nothing else changes. */
export function addToSection(text: string, title: string, block: string): string {
  const headings = headingsOf(text);
  const at = headings.findIndex((heading) => heading.title === title);
  if (at === -1) return append(text, `## ${title}\n\n${block}`);
  const end = headings[at + 1]?.start ?? text.length;
  const lastLineEnd = plainly(text).indexOf('\n', text.slice(0, end).trimEnd().length) + 1 || text.length;
  return append(text.slice(0, lastLineEnd), block) + text.slice(lastLineEnd);
}

/** Adds a block in the text's own line ends: after a blank line, unless it continues a list. */
export function append(text: string, block: string): string {
  const eol = /\r?\n|\r/.exec(text)?.[0] ?? '\n';
  const isEmpty = text === '' || text === '\uFEFF';
  const ended = isEmpty || plainly(text).endsWith('\n') ? text : text + eol;
  const lastLine = plainly(ended).split('\n').at(-2) ?? '';
  const continuesList = block.startsWith('- ') && /^(?:- | {2})/.test(lastLine);
  const gap = lastLine.trim() === '' || continuesList ? '' : eol;
  return ended + gap + block.replaceAll('\n', eol) + eol;
}

/** Whether the text has these whole lines, whatever its line ends. */
export function hasBlock(text: string, block: string): boolean {
  return `\n${text.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n')}\n`.includes(`\n${block}\n`);
}

/** One list item. Its further lines are indented, so none of them can start a section. */
export function bullet(text: string): string {
  return `- ${text
    .trim()
    .replaceAll(/\r\n?/g, '\n')
    .replaceAll(/\n(?!\n)/g, '\n  ')}`;
}

/** With a space for a BOM and a line feed for a lone carriage return, so that offsets stay the same. */
function plainly(text: string): string {
  return text.replace(/^\uFEFF/, ' ').replaceAll(/\r(?!\n)/g, '\n');
}
