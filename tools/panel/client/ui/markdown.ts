// Draws Markdown. Its HTML stays text, and so does the address of a link or an image: nothing in it can be followed.
import { type Block, blocksOf } from '../markdown/blocks.ts';
import { type Span, spansOfOurText, spansOfReply } from '../markdown/spans.ts';
import { type Child, h } from './dom.ts';

/** Deeper lists and quotations are shown as they were typed. */
const MAX_DEPTH = 8;
const TASK = /^\[([ xX])\] /;

export interface Citing {
  /** The address of turn `seq`, which belongs to the handoff `of` where that is named. With none it stays text. */
  linkTurn?(seq: number, of: string | undefined): string | undefined;
  /** Other people's words, in which `#12` is no turn. */
  readonly uncited?: readonly string[];
  /** Whether the quotation under this label is an agent's reply. Any other is shown letter for letter. */
  isReply?(label: string): boolean;
}

interface Context {
  /** Absent within a reply. */
  readonly ours?: Citing;
  readonly depth: number;
}

/** A text of our own, such as a brief. */
export function markdown(source: string, ours: Citing = {}): HTMLElement {
  return h('div', { class: 'prose' }, drawBlocks(source.split('\n'), { ours, depth: 0 }));
}

/** What an agent wrote. */
export function reply(source: string): HTMLElement {
  return h('div', { class: 'prose reply' }, drawBlocks(source.split('\n'), { depth: 0 }));
}

function drawBlocks(lines: readonly string[], { ours, depth }: Context): Child {
  if (depth > MAX_DEPTH) return h('p', {}, lines.join('\n'));
  const blocks = blocksOf(lines);
  return blocks.map((block, index) => drawBlock(block, blocks[index - 1], { ours, depth: depth + 1 }));
}

function drawBlock(block: Block, before: Block | undefined, context: Context): Child {
  const { ours } = context;
  switch (block.kind) {
    case 'paragraph':
      return h('p', {}, drawLine(block.text, ours));
    case 'heading':
      return h(ours ? 'h3' : 'h4', { class: `level-${block.level}` }, drawLine(block.text, ours));
    case 'code':
      return h('pre', {}, block.language === 'diff' ? block.lines.map(diffLine) : block.lines.join('\n'));
    case 'quote':
      return h('blockquote', {}, drawQuoted(block.lines, before, context));
    case 'list': {
      const items = block.items.map((item) => h('li', {}, drawBlocks(ours ? item : withBox(item), context)));
      return block.start === undefined ? h('ul', {}, items) : h('ol', { start: block.start }, items);
    }
    case 'table': {
      const row = (tag: 'th' | 'td', cells: readonly string[]): Child => {
        const drawn = cells.map((cell) => h(tag, {}, drawLine(cell, ours)));
        return h('tr', {}, drawn);
      };
      const rows = block.rows.map((cells) => row('td', cells));
      return h('table', {}, h('thead', {}, row('th', block.head)), h('tbody', {}, rows));
    }
    case 'rule':
      return h('hr');
  }
}

function drawQuoted(lines: readonly string[], before: Block | undefined, { ours, depth }: Context): Child {
  if (!ours) return drawBlocks(lines, { depth });
  const label = before?.kind === 'paragraph' ? (before.text.split('\n').at(-1) ?? '') : '';
  return ours.isReply?.(label) ? reply(lines.join('\n')) : lines.join('\n');
}

function withBox([first = '', ...rest]: readonly string[]): string[] {
  return [first.replace(TASK, (_, mark: string) => (mark === ' ' ? '☐ ' : '☑ ')), ...rest];
}

function diffLine(line: string): Child {
  const tag = (/^\+(?!\+\+ )/.test(line) && 'ins') || (/^-(?!-- )/.test(line) && 'del');
  return [tag ? h(tag, {}, line) : line, '\n'];
}

function drawLine(text: string, ours?: Citing): Child {
  return (ours ? spansOfOurText(text, ours.uncited) : spansOfReply(text)).map((span) => drawSpan(span, ours));
}

function drawSpan(span: Span, ours: Citing | undefined): Child {
  const { text } = span;
  switch (span.kind) {
    case 'text':
      return text;
    case 'code':
      return h('code', {}, text);
    case 'link':
      return [drawLine(text), span.address !== text && h('span', { class: 'address' }, ` (${span.address})`)];
    case 'turn': {
      const href = ours?.linkTurn?.(span.seq, span.of);
      return href === undefined ? text : h('a', { class: 'turn-link', href }, text);
    }
    default:
      return h(span.kind, {}, drawLine(text));
  }
}
