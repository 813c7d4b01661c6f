// The blocks of Markdown that agents and our own briefs use. A quotation and a list's item keep their lines, which are
// blocks again.

export type Block =
  | { readonly kind: 'paragraph'; readonly text: string }
  | { readonly kind: 'heading'; readonly level: number; readonly text: string }
  | { readonly kind: 'code'; readonly language: string; readonly lines: readonly string[] }
  | { readonly kind: 'quote'; readonly lines: readonly string[] }
  | { readonly kind: 'list'; readonly start: number | undefined; readonly items: readonly (readonly string[])[] }
  | { readonly kind: 'table'; readonly head: readonly string[]; readonly rows: readonly (readonly string[])[] }
  | { readonly kind: 'rule' };

const FENCE = /^( *)(`{3,}(?!.*`)|~{3,}) *([\w+-]*)/;
const HEADING = /^(#{1,6}) +(.*)/;
const QUOTE = /^ *> ?/;
const ITEM = /^( *)(?:[-*+]|(\d{1,9})[.)]) +/;
const RULE = /^ {0,3}(?:-{3,}|\*{3,}|_{3,}) *$/;
const DIVIDER_CELL = /^:?-+:?$/;

export function blocksOf(source: readonly string[]): Block[] {
  const lines = new Lines(source);
  const blocks: Block[] = [];
  for (lines.takeWhile(isBlank); !lines.isOver; lines.takeWhile(isBlank)) blocks.push(readerFor(lines)(lines));
  return blocks;
}

class Lines {
  readonly #lines: readonly string[];
  #position = 0;

  constructor(lines: readonly string[]) {
    this.#lines = lines;
  }

  get isOver(): boolean {
    return this.#position >= this.#lines.length;
  }

  peek(ahead = 0): string {
    return this.#lines[this.#position + ahead] ?? '';
  }

  take(): string {
    return this.#lines[this.#position++] ?? '';
  }

  takeWhile(fits: (line: string) => boolean): string[] {
    const start = this.#position;
    while (!this.isOver && fits(this.peek())) this.#position++;
    return this.#lines.slice(start, this.#position);
  }
}

function readerFor(lines: Lines): (lines: Lines) => Block {
  const line = lines.peek();
  if (FENCE.test(line)) return readCode;
  if (HEADING.test(line)) return readHeading;
  if (QUOTE.test(line)) return readQuote;
  if (RULE.test(line)) return readRule;
  if (ITEM.test(line)) return readList;
  return startsTable(line, lines.peek(1)) ? readTable : readParagraph;
}

function readParagraph(lines: Lines): Block {
  const text = lines.takeWhile((line) => !isBlank(line) && readerFor(lines) === readParagraph).join('\n');
  return { kind: 'paragraph', text };
}

/** A code block that is never closed, as in a reply that was cut off, runs to the end. */
function readCode(lines: Lines): Block {
  const [, indent = '', fence = '', language = ''] = FENCE.exec(lines.take()) ?? [];
  const closes = (line: string): boolean => line.trim().startsWith(fence) && /^(?:`+|~+)$/.test(line.trim());
  const code = lines.takeWhile((line) => !closes(line)).map((line) => outdent(line, indent.length));
  lines.take();
  return { kind: 'code', language, lines: code };
}

function readHeading(lines: Lines): Block {
  const [, marks = '', text = ''] = HEADING.exec(lines.take()) ?? [];
  return { kind: 'heading', level: marks.length, text };
}

function readQuote(lines: Lines): Block {
  return { kind: 'quote', lines: lines.takeWhile((line) => QUOTE.test(line)).map((line) => line.replace(QUOTE, '')) };
}

function readRule(lines: Lines): Block {
  lines.take();
  return { kind: 'rule' };
}

/** Whatever is indented further than an item's mark belongs to that item. */
function readList(lines: Lines): Block {
  const first = ITEM.exec(lines.peek())?.[2];
  const items: string[][] = [];
  for (let item = ITEM.exec(lines.peek()); item; item = ITEM.exec(lines.peek())) {
    const [mark, indent = '', number] = item;
    if ((number === undefined) !== (first === undefined)) break;
    const opening = lines.take().slice(mark.length);
    const rest = lines.takeWhile((line) => isBlank(line) || indentOf(line) > indent.length);
    items.push([opening, ...rest.map((line) => outdent(line, mark.length))]);
  }
  return { kind: 'list', start: first === undefined ? undefined : Number(first), items };
}

function startsTable(line: string, next: string): boolean {
  if (!line.includes('|') || !next.includes('|')) return false;
  const dividers = cellsOf(next);
  return dividers.length === cellsOf(line).length && dividers.every((cell) => DIVIDER_CELL.test(cell));
}

function readTable(lines: Lines): Block {
  const [head = [], , ...rows] = lines.takeWhile((line) => line.includes('|')).map(cellsOf);
  return { kind: 'table', head, rows };
}

function cellsOf(line: string): string[] {
  const cells = line
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .split(/(?<!\\)\|/);
  return cells.map((cell) => cell.trim().replaceAll('\\|', '|'));
}

function isBlank(line: string): boolean {
  return line.trim() === '';
}

function indentOf(line: string): number {
  return line.search(/[^ ]|$/);
}

function outdent(line: string, most: number): string {
  return line.slice(Math.min(most, indentOf(line)));
}
