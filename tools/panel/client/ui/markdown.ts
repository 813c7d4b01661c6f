// The little Markdown that our own briefs are written in. It knows no links, images or HTML: those stay text.
import { type Child, h } from './dom.ts';

/** Gives the address of turn `seq`, which belongs to the handoff `of` where that is named. */
export type TurnLinker = (seq: string, of: string | undefined) => string;

const FENCE = /^\s*(`{3,})\s*(\w*)$/;
const HEADING = /^#{1,6} /;
const QUOTE = /^\s*> ?/;
const ITEM = /^\s*- /;
const CODE_SPAN = /(?<!`)(`+)(?!`)(.{1,2000}?)(?<!`)\1(?!`)/;
/** `#12`, or `#12 of ID:` for a turn of an earlier handoff. */
const TURN = /(?<![\w&])#(\d+)\b(?: of ([\w.-]+)(?=[,:]))?/;
const CODE_OR_TURN = new RegExp(`${CODE_SPAN.source}|${TURN.source}`, 'g');

export function markdown(source: string, linkTurn?: TurnLinker): HTMLElement {
  const lines = source.split('\n');
  const blocks: Child[] = [];
  let position = 0;
  const takeWhile = (fits: (line: string) => boolean): string[] => {
    const start = position;
    while (position < lines.length && fits(lines[position] ?? '')) position++;
    return lines.slice(start, position);
  };
  const withoutMark = (tag: 'li' | 'h3' | 'p', line: string, mark: RegExp): Child =>
    h(tag, {}, inline(line.replace(mark, ''), linkTurn));
  while (position < lines.length) {
    const line = lines[position] ?? '';
    const [, fence, language] = FENCE.exec(line) ?? [];
    if (fence) {
      position++;
      const code = takeWhile((next) => next.trim() !== fence);
      blocks.push(codeBlock(code, language === 'diff'));
      position++;
    } else if (QUOTE.test(line)) {
      // Other people's words, in which `#12` is no turn.
      const quoted = takeWhile((next) => QUOTE.test(next)).map((next) => next.replace(QUOTE, ''));
      blocks.push(h('blockquote', {}, quoted.join('\n')));
    } else if (ITEM.test(line)) {
      const items = takeWhile((next) => ITEM.test(next)).map((next) => withoutMark('li', next, ITEM));
      blocks.push(h('ul', {}, items));
    } else {
      if (line.trim() !== '') blocks.push(withoutMark(HEADING.test(line) ? 'h3' : 'p', line, HEADING));
      position++;
    }
  }
  return h('div', { class: 'prose' }, blocks);
}

function codeBlock(lines: readonly string[], isDiff: boolean): HTMLElement {
  const coloured = (line: string): Child => {
    const tag = (/^\+(?!\+\+ )/.test(line) && 'ins') || (/^-(?!-- )/.test(line) && 'del');
    return [tag ? h(tag, {}, line) : line, '\n'];
  };
  return h('pre', {}, isDiff ? lines.map(coloured) : lines.join('\n'));
}

function inline(text: string, linkTurn: TurnLinker | undefined): Child[] {
  const parts: Child[] = [];
  let done = 0;
  for (const { 0: whole, 2: code, 3: seq = '', 4: of, index } of text.matchAll(CODE_OR_TURN)) {
    const link = linkTurn ? h('a', { class: 'turn-link', href: linkTurn(seq, of) }, whole) : whole;
    parts.push(text.slice(done, index), code === undefined ? link : h('code', {}, code));
    done = index + whole.length;
  }
  return [...parts, text.slice(done)];
}
