import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { changedWords } from './compare.ts';
import { type DiffLine, kindOf, type Span } from './line.ts';
import type { Pair } from './pairs.ts';
import { syntaxOf } from './syntax.ts';

/** For one unbroken run of a diff: draws a line's text with its syntax, its changed words and a changed line end. */
export function colouring(path: string, pairs: readonly Pair<DiffLine>[]): (line: DiffLine) => Child {
  const spans = new Map<DiffLine, Span[]>();
  for (const side of ['before', 'after'] as const) {
    const lines = pairs.flatMap((pair) => pair[side] ?? []);
    const syntax = syntaxOf(
      path,
      lines.map(({ text }) => text),
    );
    for (const [index, line] of lines.entries()) spans.set(line, syntax[index] ?? []);
  }
  for (const { before, after, isEdit } of pairs) {
    if (!before || !after || !isEdit) continue;
    const [removed, added] = changedWords(before.text, after.text);
    spans.get(before)?.push(...removed);
    spans.get(after)?.push(...added);
  }
  const marked = withChangedEndings(pairs);
  return (line) => [
    painted(line.text, spans.get(line) ?? []),
    marked.has(line) && h('span', { class: 'line-end' }, t.diff.endings[line.ending ?? 'lf']),
  ];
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
