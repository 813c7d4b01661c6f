// A file's diff: each edit with the lines next to it, and around that as much as there is room for.

import { enclosingLines, headsAbove } from '../../evidence/blocks.ts';
import type { Change, ChangedFile, Edit, Location } from '../../evidence/evidence.ts';
import { linesFrom, sortedLines } from '../../evidence/line-numbers.ts';
import { WINDOW_RADIUS } from '../../limits.ts';
import type { Pointer } from '../../pointers/pointer.ts';
import { quoteLine } from '../../quote.ts';
import { describeFile } from '../file-line.ts';
import { importEdits } from '../fold/fold.ts';
import type { Essential, Extra, Piece, Row, Section, Tier } from '../layout/pieces.ts';
import type { RankedFile } from '../ranking.ts';
import { Definitions } from './definitions.ts';
import { editRows, looksLikeLayout, REINDENTED } from './edit-rows.ts';

/** An edit always has the line on each side, and up to this many where they hold more than brackets. */
const NEAR_RADIUS = 2;

/** An edit that removes this many lines, and adds under a third as many, comes after the other code. */
const LONG_REMOVAL = 15;

/** An edit of up to this many lines that holds a debug leftover comes first, whatever the rank of its file. */
const SHORT_EDIT = 40;

const TIER_OF_KIND: Readonly<Record<RankedFile['kind'], Tier>> = {
  code: 'code',
  test: 'test',
  config: 'config',
  example: 'config',
  document: 'document',
  generated: 'deleted',
};

export function diffPieces({ changed, kind, changes }: RankedFile, pointers: readonly Pointer[]): Piece[] {
  const { edits, after } = changed;
  const lines = after?.lines ?? [];
  const rowsByEdit = edits.map((edit) => editRows(changed, edit));
  const text = describeFile(changed, remarksOn(changed, rowsByEdit));
  const section: Section = { chapter: kind === 'code' ? 'code' : 'files', heading: { level: 2, text, isQuoted: true } };

  const changedLines = new Set(edits.flatMap(({ newStart, newCount }) => linesFrom(newStart, newCount)));
  const context = (wanted: readonly number[]): Row[] =>
    sortedLines(wanted)
      .filter((line) => line >= 1 && line <= lines.length && !changedLines.has(line))
      .map((at) => ({ at, isContext: true, text: `${at}  ${quoteLine(after?.line(at) ?? '')}`.trimEnd() }));
  const imports = new Set(importEdits(changed));
  const placeOf = placeFinder(changes, lines.length);
  const definitions = new Definitions(lines);
  const leftovers = pointers.filter((one) => one.kind === 'debug-leftover' && one.file === changed.file);
  const fileTier = changed.status === 'deleted' ? 'deleted' : TIER_OF_KIND[kind];

  return edits.flatMap((edit, index): Piece[] => {
    const own = rowsByEdit[index] ?? [];
    const isMinor = imports.has(edit) || isMostlyRemoval(edit) || looksLikeLayout(changed, edit);
    const tier = fileTier === 'code' && isMinor ? 'minor-code' : fileTier;
    if (imports.has(edit) || !after) return [{ section, tier, rows: own }];
    const { newStart, newCount } = edit;
    const place = placeOf(newStart);
    const telling =
      kind === 'document' ? [] : around(edit, NEAR_RADIUS).filter((line) => /\w/.test(lines[line - 1] ?? ''));
    const near = context([...place.anchorLines, ...around(edit, 1), ...telling]);
    const rows = [
      ...near.filter(({ at = 0 }) => at < newStart),
      ...own,
      ...near.filter(({ at = 0 }) => at >= newStart),
    ];
    const hasLeftover = leftovers.some(({ line }) => line >= newStart && line < newStart + newCount);
    const beside: Essential = { section, tier, rows, turn: hasLeftover && newCount <= SHORT_EDIT ? -1 : 0 };
    const extra = (tier: Tier, wanted: () => number[]): Extra => ({
      section,
      tier,
      beside,
      rows: () => context(wanted()),
    });
    const window = (): number[] => [...around(edit, WINDOW_RADIUS), ...place.contextLines];
    const heads = (): number[] => headsAbove(lines, newStart);
    if (kind === 'document') return [beside, extra('window', () => [...window(), titleAbove(lines, newStart)])];
    if (kind !== 'code') return [beside, extra('window', () => [...window(), ...heads()])];
    return [
      beside,
      extra('code-window', window),
      extra('definition', () => [...heads(), ...definitions.usedBy(linesFrom(newStart, newCount), place)]),
      extra('enclosing', () => enclosingLines(lines, newStart, place.range)),
    ];
  });
}

/** What the rows alone would not tell. */
function remarksOn({ before, after }: ChangedFile, rowsByEdit: readonly Row[][]): string[] {
  const isReindented = rowsByEdit.some((rows) => rows.some(({ at, text }) => text.startsWith(`${at}${REINDENTED}`)));
  const [was, now] = [before, after].map((source) => source && (source.text.includes('\r\n') ? 'CRLF' : 'LF'));
  return [
    ...(was && now && was !== now ? [`line endings now ${now}, were ${was}`] : []),
    ...(isReindented ? [`${REINDENTED} marks a line that differs only in indentation or its ending`] : []),
  ];
}

type Place = Pick<Location, 'line' | 'range' | 'anchorLines' | 'contextLines'>;

/** Gives the declaration that a line was changed in, or else the whole file. */
function placeFinder(changes: readonly Change[], length: number): (line: number) => Place {
  const places = new Map<number, Place>();
  for (const { source } of changes.filter(({ status }) => status !== 'deleted')) {
    for (const line of [...(source.deletionLines ?? []), ...(source.changedLines ?? [])]) places.set(line, source);
  }
  const wholeFile = { line: 0, range: { first: 1, last: length }, anchorLines: [], contextLines: [] };
  return (line) => places.get(Math.min(line, length)) ?? wholeFile;
}

function isMostlyRemoval({ oldCount, newCount }: Edit): boolean {
  return oldCount >= LONG_REMOVAL && newCount < oldCount / 3;
}

function around({ newStart, newCount }: Edit, radius: number): number[] {
  return [...linesFrom(newStart - radius, radius), ...linesFrom(newStart + newCount, radius)];
}

/** The line of a Markdown heading, or the one that reStructuredText underlines; 0 if there is none. */
function titleAbove(lines: readonly string[], line: number): number {
  let at = line - 1;
  while (at > 0 && !/^#+ \S/.test(lines[at - 1] ?? '') && !/^([-=~^])\1{3,}$/.test(lines[at] ?? '')) at--;
  return at;
}
