import { groupBy } from '../../lib/collections/group-by.ts';
import { keepLines } from '../../lib/text/budget.ts';
import type { Evidence } from '../evidence/evidence.ts';
import { BRIEF_BYTES } from '../limits.ts';
import { diffPieces, fileHeading } from './diff-pieces.ts';
import { closing, opening } from './frame.ts';
import { fitPieces, type Piece } from './pieces.ts';
import { UserPieces } from './user-pieces.ts';
import { gapPieces, removalPieces } from './warning-pieces.ts';

/** The part of the budget that the diff may take before any caller or test is shown. */
const DIFF_SHARE = 0.55;

export interface BriefOptions {
  readonly maxBytes?: number;
  /** For a reader that has the diff already: only callers, tests, removals and gaps. */
  readonly withoutDiff?: boolean;
  /** The file that holds every caller, test and gap, where there is one already. */
  readonly archive?: string;
}

/** The text for a reviewer, never over `maxBytes`. What does not fit is counted, with the command that shows it. */
export function renderBrief(evidence: Evidence, options: BriefOptions = {}): string {
  const { maxBytes = BRIEF_BYTES, withoutDiff, archive } = options;
  const users = new UserPieces(evidence, maxBytes);
  const changesByFile = groupBy(evidence.changes, ({ source }) => source.file);
  const gaps = gapPieces(evidence.gaps);
  const totals = { caller: 0, test: 0, removal: evidence.removals.length, gap: 0 };
  for (const { amount } of gaps) totals.gap += amount.count;
  const perFile = evidence.files.flatMap((changed) => {
    const heading = fileHeading(changed);
    const changes = changesByFile.get(changed.file) ?? [];
    const searched = changed.role === 'generated' ? [] : changes.filter(({ search }) => search !== 'none');
    const uses = searched.map((change) => users.of(change, heading));
    for (const { callers, tests } of uses) {
      totals.caller += callers;
      totals.test += tests;
    }
    const diff = withoutDiff ? [] : diffPieces(changed, changes, heading, maxBytes);
    return [...diff, ...uses.flatMap(({ pieces }) => pieces)];
  });
  const pieces = [...withDiffShare(perFile, maxBytes), ...removalPieces(evidence.removals), ...gaps];
  const listed = withoutDiff ? { ...evidence, files: [] } : evidence;
  const top = opening(evidence);
  const text = fitPieces(
    pieces,
    maxBytes,
    (body, kept) => top + body + closing(listed, kept, { totals, maxBytes, archive }),
  );
  return keepLines(text, maxBytes).text;
}

/** Moves the code beyond its share of the budget to a later tier, the same number of pieces from each file staying. */
function withDiffShare(pieces: readonly Piece[], maxBytes: number): Piece[] {
  const beyond = new Set<Piece>();
  let bytes = 0;
  for (const piece of pieces.filter(({ tier }) => tier === 'code').sort((a, b) => a.turn - b.turn)) {
    bytes += piece.text.length + (piece.turn === 0 ? (piece.headings[0]?.text.length ?? 0) : 0);
    if (bytes > maxBytes * DIFF_SHARE) beyond.add(piece);
  }
  return pieces.map((piece) => (beyond.has(piece) ? { ...piece, tier: 'more-code' } : piece));
}
