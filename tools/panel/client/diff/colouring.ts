import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { changedWords, changedWordsAcross } from './compare.ts';
import { type DiffLine, kindOf, type Span } from './line.ts';
import { isRewrapped, type Pair } from './pairs.ts';
import { syntaxOf } from './syntax.ts';

const MAX_REWRAPPED_LINES = 20;

/** For one unbroken run of a diff: draws a line's text with its syntax, its changed words and a changed line end. */
export function colouring(path: string, pairs: readonly Pair<DiffLine>[]): (line: DiffLine) => Child {
  const spans = new Map<DiffLine, Span[]>();
  for (const side of ['before', 'after'] as const) {
    const lines = pairs.flatMap((pair) => pair[side] ?? []);
    const syntax = syntaxOf(path, textsOf(lines));
    for (const [index, line] of lines.entries()) spans.set(line, syntax[index] ?? []);
  }
  for (const [line, words] of changedBlocks(pairs).flatMap(changesIn)) spans.get(line)?.push(...words);
  const marked = withChangedEndings(pairs);
  return (line) => [
    painted(line.text, spans.get(line) ?? []),
    marked.has(line) && h('span', { class: 'line-end' }, t.diff.endings[line.ending ?? 'lf']),
  ];
}

function changedBlocks(pairs: readonly Pair<DiffLine>[]): Pair<DiffLine>[][] {
  const blocks: Pair<DiffLine>[][] = [[]];
  for (const pair of pairs) {
    if (pair.before === pair.after) blocks.push([]);
    else blocks.at(-1)?.push(pair);
  }
  return blocks;
}

function changesIn(block: readonly Pair<DiffLine>[]): [DiffLine, Span[]][] {
  const removed = block.flatMap(({ before }) => before ?? []);
  const added = block.flatMap(({ after }) => after ?? []);
  if (removed.length + added.length <= MAX_REWRAPPED_LINES && isRewrapped(removed, added)) {
    const spans = changedWordsAcross(textsOf(removed), textsOf(added)).flat();
    return [...removed, ...added].map((line, index) => [line, spans[index] ?? []]);
  }
  return block.flatMap(({ before, after, isEdit }) => {
    if (!before || !after || !isEdit) return [];
    const [gone, come] = changedWords(before.text, after.text);
    return [
      [before, gone],
      [after, come],
    ];
  });
}

function textsOf(lines: readonly DiffLine[]): string[] {
  return lines.map(({ text }) => text);
}

/** A changed line that ends otherwise than the line that it replaces, or than the unchanged ones around it. */
function withChangedEndings(pairs: readonly Pair<DiffLine>[]): Set<DiffLine> {
  const unchanged = pairs.find(({ before, after }) => before === after && after?.ending !== 'none')?.after;
  const isOdd = (line: DiffLine): boolean => (unchanged ? line.ending !== unchanged.ending : line.ending === 'none');
  const lines = pairs.flatMap(({ before, after }) => {
    if (before && after) return before.ending === after.ending ? [] : [before, after];
    return [before ?? after ?? []].flat().filter(isOdd);
  });
  return new Set(lines.filter((line) => kindOf(line) !== 'same'));
}

/** Spans may overlap, so the text is cut wherever one starts or ends. */
function painted(text: string, spans: readonly Span[]): Child {
  const edges = new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])]);
  const cuts = [...edges].sort((one, other) => one - other);
  return cuts.slice(0, -1).map((from, index) => {
    const piece = text.slice(from, cuts[index + 1]);
    const kinds = spans.filter(({ start, end }) => start <= from && from < end).map(({ kind }) => kind);
    return kinds.length > 0 ? h('span', { class: kinds.join(' ') }, piece) : piece;
  });
}
