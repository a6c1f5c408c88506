import { type BlockParser, parser } from '@lezer/markdown';
import type { Message } from '../protocol/messages.ts';
import { Lines, lineBreak } from './lines.ts';

const maxNesting = 32;
export const maxLines = 200_000;
/** Each entry repeats its heading and its project, so longer ones count as plain text. */
export const maxNameLength = 2000;

/** Whole lines of a file: the bytes from `start` up to `end`, with the last line's break and without a BOM. */
export interface Span {
  start: number;
  end: number;
  line: number;
  endLine: number;
}

/** A piece of Markdown. The span of a bullet covers the bullets nested in it; its text does not. */
export interface Block {
  span: Span;
  form: 'heading' | 'bullet' | 'paragraph' | 'code' | 'rule';
  text: string;
  /** A heading's level, or how many bullets enclose a bullet. */
  depth: number;
}

/** Codex's `key: value` lines. Each is a block of its own, though Markdown would join them. */
export const fieldPattern =
  /^(scope|cwd|task|name|description|keywords|Outcome|[a-z]+(?:_[a-z]+){1,4}):(?: +|$)/;
/** A line such as `Reusable knowledge:`, which heads a list in recaps and raw memories. */
export const labelPattern =
  /^(Preference signals|Key steps|Reusable knowledge|Failures and how to do differently|References): *$/;

const fieldLine: BlockParser = {
  name: 'FieldLine',
  endLeaf: (_context, line) => fieldPattern.test(line.text) || labelPattern.test(line.text),
};

const tooDeep: BlockParser = {
  name: 'TooDeep',
  before: 'Blockquote',
  parse(context, line) {
    // A level is a list and its item, and the document counts too.
    if (context.depth <= 2 * maxNesting + 1) return false;
    const from = context.lineStart + line.pos;
    context.addElement(context.elt('TooDeep', from, context.lineStart + line.text.length));
    context.nextLine();
    return true;
  },
};

/** Codex writes `---` under fields and `<tags>` in prose, and means no heading or HTML by them. */
const markdown = parser.configure({
  remove: ['SetextHeading', 'HTMLBlock', 'LinkReference'],
  defineNodes: [{ name: 'TooDeep', block: true }],
  parseBlock: [fieldLine, tooDeep],
});
// Only blocks matter: emphasis and links stay as they are written.
markdown.parseInline = () => [];

type Node = ReturnType<typeof markdown.parse>['topNode'];

/** The blocks of a file in order, whatever its bytes are. */
export function readBlocks(file: string, bytes: Buffer): { blocks: Block[]; problems: Message[] } {
  if (isBinary(bytes.toString('latin1', 0, 1000)))
    return { blocks: [], problems: [{ code: 'memory-file-not-text', file }] };
  return new BlockReader(file, bytes).read();
}

/** UTF-16 is full of NULs. A stray one does not make a file unreadable. */
export function isBinary(text: string): boolean {
  return text.slice(0, 1000).split('\0', 3).length > 2;
}

class BlockReader {
  readonly #blocks: Block[] = [];
  readonly #problems = new Map<Message['code'], Message>();
  readonly #bom: number;
  /** One character a byte, so the parser's offsets are exact even where the UTF-8 is invalid. */
  readonly #source: string;
  readonly #lines: Lines;

  constructor(
    private readonly file: string,
    private readonly bytes: Buffer,
  ) {
    this.#bom = bytes.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0;
    this.#source = bytes
      .toString('latin1', this.#bom)
      .replaceAll('\r\n', ' \n')
      .replaceAll('\r', '\n')
      // No-break and ideographic spaces come with pasted and CJK text, and mean a space.
      .replaceAll(/\xC2\xA0|\xE3\x80\x80/g, (space) => ' '.repeat(space.length));
    this.#lines = new Lines(this.#source);
  }

  read(): { blocks: Block[]; problems: Message[] } {
    const source = this.#source.slice(0, this.#lines.startOf(maxLines));
    if (source.length < this.#source.length) {
      this.#report({ code: 'memory-file-too-long', file: this.file, line: maxLines + 1, limit: maxLines });
    }
    for (const node of childrenOf(this.#parse(source))) this.#visit(node);
    return { blocks: this.#blocks, problems: [...this.#problems.values()] };
  }

  /** A fence that is never closed would hide the rest of the file, so it counts as text. */
  #parse(source: string): Node {
    const document = markdown.parse(source).topNode;
    const last = document.lastChild;
    if (last?.name !== 'FencedCode' || last.getChildren('CodeMark').length > 1) return document;
    this.#report({ code: 'memory-file-open-fence', file: this.file, line: this.#span(last).line });
    const rest = source.slice(last.from).replaceAll(/```|~~~/g, 'xxx');
    return markdown.parse(source.slice(0, last.from) + rest).topNode;
  }

  #visit(node: Node): void {
    if (isList(node)) this.#list(node, 0);
    else if (node.name === 'HorizontalRule') this.#add(node, 'rule', '');
    else if (node.name.startsWith('ATXHeading') && node.to - node.from <= maxNameLength) {
      const [opening, closing] = node.getChildren('HeaderMark');
      const title = this.#decode(opening?.to ?? node.from, closing?.from ?? node.to);
      this.#add(node, 'heading', title.trim(), Number(node.name.at(-1)));
    } else this.#add(node, isCode(node) ? 'code' : 'paragraph', this.#textOf(node));
  }

  #list(list: Node, depth: number): void {
    for (const item of list.getChildren('ListItem')) {
      const parts = childrenOf(item).filter((part) => part.name !== 'ListMark');
      const isNested = (part: Node): boolean => isList(part) && !this.#isNumberedText(item, part);
      const own = parts.filter((part) => !isNested(part));
      if (own.length > 0) this.#add(item, 'bullet', own.map((part) => this.#textOf(part)).join('\n'), depth);
      for (const nested of parts.filter(isNested)) this.#list(nested, own.length > 0 ? depth + 1 : depth);
    }
  }

  /** To Markdown, `- 2026. It was` is a list in an empty bullet. Its writer means the number as text. */
  #isNumberedText(item: Node, list: Node): boolean {
    return list.name === 'OrderedList' && this.#lines.indexAt(list.from) === this.#lines.indexAt(item.from);
  }

  /** Prose loses its wrapping; code keeps its lines. */
  #textOf(node: Node): string {
    if (node.name === 'TooDeep') {
      const { line } = this.#span(node);
      this.#report({ code: 'memory-file-too-deep', file: this.file, line, limit: maxNesting });
    }
    const text = this.#decode(node.from, node.to).trim();
    if (!/[\r\n]/.test(text)) return text;
    const lines = text.split(lineBreak);
    return isCode(node)
      ? lines.map((line) => line.trimEnd()).join('\n')
      : lines.map((line) => line.trim()).join(' ');
  }

  #add(node: Node, form: Block['form'], text: string, depth = 0): void {
    this.#blocks.push({ form, text, depth, span: this.#span(node) });
  }

  #span({ from, to }: Node): Span {
    let lastCharacter = to - 1;
    while (lastCharacter > from && ' \t\n'.includes(this.#source.charAt(lastCharacter))) lastCharacter--;
    const line = this.#lines.indexAt(from) + 1;
    const endLine = this.#lines.indexAt(lastCharacter) + 1;
    const start = this.#bom + this.#lines.startOf(line - 1);
    return { start, end: this.#bom + this.#lines.startOf(endLine), line, endLine };
  }

  #decode(from: number, to: number): string {
    return this.bytes.toString('utf8', this.#bom + from, this.#bom + to).replaceAll('\u00A0', ' ');
  }

  #report(problem: Message): void {
    if (!this.#problems.has(problem.code)) this.#problems.set(problem.code, problem);
  }
}

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function isList(node: Node): boolean {
  return node.name === 'BulletList' || node.name === 'OrderedList';
}

function isCode(node: Node): boolean {
  return node.name === 'FencedCode' || node.name === 'CodeBlock';
}
