// The paths of all changes in the order in which they get room, within the graph's limits.

import { takeTurns } from '../../lib/collections/group-by.ts';
import { largestThatFits, sizeOf } from '../../lib/text/budget.ts';
import { type Evidence, type Location, type Path, placesOf } from '../evidence/evidence.ts';
import { type Gap, orderGaps } from '../evidence/gaps.ts';
import { ARCHIVE_EXCERPT, EXCERPT, GRAPH_PATHS, OVERFLOW_BYTES, OVERFLOW_PATHS } from '../limits.ts';
import { Excerpts } from './excerpt.ts';

const KINDS: readonly Path['kind'][] = ['source-to-test', 'source-to-consumer', 'change-only'];
/** More than a reference to an earlier excerpt takes, with its path's other fields. */
const BYTES_PER_PLACE = 250;

export interface Graph {
  /** The first `GRAPH_PATHS`, then the overflow. */
  readonly paths: readonly Path[];
  readonly discardedPaths: number;
  /** Those of the evidence and those of its excerpts, each with its place in `full.json`. */
  readonly gaps: readonly (Gap & { readonly pointer: string })[];
  readonly excerpts: Excerpts;
  /** With the archive's wider limits. */
  readonly archiveExcerpts: Excerpts;
}

export function buildGraph(evidence: Evidence): Graph {
  const excerpts = new Excerpts(evidence, EXCERPT);
  const archiveExcerpts = new Excerpts(evidence, ARCHIVE_EXCERPT, excerpts);
  const bestKind = ({ paths: [best] }: Evidence['changes'][number]): number =>
    KINDS.indexOf(best?.kind ?? 'change-only');
  const all = takeTurns([...evidence.changes].sort((a, b) => bestKind(a) - bestKind(b)).map(({ paths }) => paths));
  const overflow = withinBytes(all.slice(GRAPH_PATHS, GRAPH_PATHS + OVERFLOW_PATHS), excerpts);
  const paths = [...all.slice(0, GRAPH_PATHS), ...overflow];
  const places = [...new Set(paths.flatMap(placesOf))];
  const gaps = orderGaps([
    ...evidence.gaps,
    ...places.flatMap((place) => excerptGaps(place, excerpts, archiveExcerpts)),
  ]);
  return {
    paths,
    discardedPaths: all.length - paths.length,
    gaps: gaps.map((gap, index) => ({ ...gap, pointer: `/reviewEvidence/gaps/${index}` })),
    excerpts,
    archiveExcerpts,
  };
}

/** The order for reading: of the paths that got room, those that reach a test come first. */
export function testsFirst(paths: readonly Path[]): Path[] {
  return [...paths].sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
}

function withinBytes(paths: readonly Path[], excerpts: Excerpts): Path[] {
  const counted = new Set<Location>();
  const sizeOfPlace = (place: Location): number =>
    counted.has(place) || !counted.add(place) ? 0 : sizeOf(JSON.stringify(excerpts.of(place).excerpt));
  let total = 0;
  const totals = paths.map((path) => {
    for (const place of placesOf(path)) total += BYTES_PER_PLACE + sizeOfPlace(place);
    return total;
  });
  return paths.slice(
    0,
    largestThatFits(paths.length, (count) => (totals[count - 1] ?? 0) <= OVERFLOW_BYTES),
  );
}

function excerptGaps(place: Location, excerpts: Excerpts, archiveExcerpts: Excerpts): Gap[] {
  const { file, line, symbol, range, anchorLines } = place;
  const { excerpt, shortfalls } = excerpts.of(place);
  const codes = [...shortfalls];
  if (shortfalls.length > 0 && archiveExcerpts.of(place).shortfalls.length > 0) codes.push('evidence-archive-limit');
  const isChangedDeclaration = place.changedLines !== undefined && anchorLines.length > 0;
  const ownLines = excerpt.lines.filter((one) => range.first <= one.line && one.line <= range.last).length;
  if (isChangedDeclaration && ownLines <= range.last - range.first) codes.push('partial-context');
  return codes.map((code) => ({ code, file, line, symbol }));
}
