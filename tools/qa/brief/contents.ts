// All that a brief could say about a change, before it is laid out in parts.
import { groupBy } from '../../lib/collections/group-by.ts';
import type { ChangedFile, Evidence } from '../evidence/evidence.ts';
import { quoteWhole } from '../quote.ts';
import { diffPieces } from './diff/diff-pieces.ts';
import { describeFile } from './file-line.ts';
import { foldOf } from './fold/fold.ts';
import { diffCommand, type Unshown } from './frame.ts';
import type { Piece, Section } from './layout/pieces.ts';
import { notePieces } from './note-pieces.ts';
import { type RankedFile, rankFiles } from './ranking.ts';
import { UserPieces } from './users/user-pieces.ts';

const FOLDED: Section = { chapter: 'files', heading: { level: 2, text: 'Folded to a line' } };

export interface Choice {
  readonly maxBytes: number;
  /** For a reader that has some diffs already: the files whose diff it lacks. */
  readonly diffsOf?: ReadonlySet<string>;
  /** The files that the reader asked for by name, which are not folded. */
  readonly named?: ReadonlySet<string>;
}

export interface Contents {
  /** Within a chapter, in the order of reading. */
  readonly pieces: readonly Piece[];
  /** The file whose change each piece shows, the most important file first. */
  readonly owners: ReadonlyMap<Piece, ChangedFile>;
  /** All callers and tests, shown or not. */
  readonly totals: Unshown;
}

export function contentsOf(evidence: Evidence, { maxBytes, diffsOf, named }: Choice): Contents {
  const files = rankFiles(evidence).map((ranked) => {
    return { ...ranked, fold: foldOf(ranked.changed, named?.has(ranked.changed.file) ?? false) };
  });
  const wanted = files.filter(({ changed }) => diffsOf?.has(changed.file) ?? true);
  const byFile = wanted.map((file) =>
    file.fold === undefined ? diffPieces(file, evidence.pointers) : [foldedPiece(file, file.fold)],
  );
  const bySection = groupBy(byFile.flat(), ({ section }) => section === FOLDED);
  const [diffs = [], folded = []] = [bySection.get(false), bySection.get(true)];
  const command = wanted.some(({ changed, fold }) => fold && hasDiffToSee(changed)) && diffCommand(evidence.range);
  const hint: Piece[] = command
    ? [{ section: FOLDED, tier: 'document', rows: [{ text: `To see one: ${command}` }] }]
    : [];

  const unfolded = files.filter(({ fold }) => fold === undefined);
  const users = new UserPieces(evidence, unfolded, maxBytes);
  const uses = unfolded.flatMap((ranked) => users.of(ranked));
  return {
    pieces: [...diffs, ...folded, ...hint, ...uses, ...notePieces(evidence, maxBytes)],
    owners: new Map(
      wanted.flatMap(({ changed }, index) => byFile[index]?.map((piece) => [piece, changed] as const) ?? []),
    ),
    totals: users.totals,
  };
}

/** An edit of product code comes right after the other code, since its line may say that an import has moved. */
function foldedPiece({ changed, kind }: RankedFile, fold: string): Piece {
  const tier = kind === 'code' && changed.edits.length > 0 ? 'note' : 'document';
  return { section: FOLDED, tier, rows: [{ text: `- ${describeFile(changed)}: ${quoteWhole(fold)}` }] };
}

function hasDiffToSee({ edits, withheld }: ChangedFile): boolean {
  return edits.length > 0 || withheld === 'generated' || withheld === 'too large';
}
