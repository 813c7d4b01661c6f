// The little Markdown that our own briefs are written in. It knows no links, images or HTML: those stay text.
import { type Child, h } from './dom.ts';

/** Gives the address of turn `seq`, which belongs to the handoff `of` where that is named. */
export type TurnLinker = (seq: string, of: string | undefined) => string;

const FENCE = /^\s*(`{3,})\s*(\w*)$/;
const HEADING = /^#{1,6} /;
const QUOTE = /^\s*> ?/;
const ITEM = /^\s*- /;
const CODE_OR_TURN =
  /(?<!`)(`+)(?!`)(.{1,2000}?)(?<!`)\1(?!`)|(?<![\w&])#(\d+)\b(?: of (\w(?:[\w.-]*\w)?-?)(?=[,:]))?/g;

export function markdown(source: string, linkTurn?: TurnLinker): HTMLElement {
  const lines = source.split('\n');
  const blocks: Child[] = [];
  let position = 0;
  const takeWhile = (fits: (line: string) => boolean): string[] => {
    const start = position;
    while (position < lines.length && fits(lines[position] ?? '')) position++;
    return lines.slice(start, position);
  };
  while (position < lines.length) {
    const line = lines[position] ?? '';
    const [, fence, language] = FENCE.exec(line) ?? [];
    if (fence) {
      position++;
      blocks.push(
        codeBlock(
          takeWhile((next) => next.trim() !== fence),
          language === 'diff',
        ),
      );
      position++;
    } else if (QUOTE.test(line)) {
      // Other people's words, in which `#12` is no turn.
      const quoted = takeWhile((next) => QUOTE.test(next)).map((next) => next.replace(QUOTE, ''));
      blocks.push(h('blockquote', {}, quoted.join('\n')));
    } else if (ITEM.test(line)) {
      const items = takeWhile((next) => ITEM.test(next)).map((next) => inline(next.replace(ITEM, ''), linkTurn));
      blocks.push(
        h(
          'ul',
          {},
          items.map((item) => h('li', {}, item)),
        ),
      );
    } else {
      blocks.push(
        line.trim() !== '' && h(HEADING.test(line) ? 'h3' : 'p', {}, inline(line.replace(HEADING, ''), linkTurn)),
      );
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
