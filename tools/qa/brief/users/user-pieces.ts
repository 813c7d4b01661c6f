// Under each changed declaration: who calls it, and which tests assert on it.
import { groupBy } from '../../../lib/collections/group-by.ts';
import type { Change, Evidence, Step } from '../../evidence/evidence.ts';
import { linesFrom } from '../../evidence/line-numbers.ts';
import { BRIEF_BYTES } from '../../limits.ts';
import { quotePlace } from '../../quote.ts';
import { type Heading, type Piece, plainRows, type Section, type Tier } from '../layout/pieces.ts';
import type { RankedFile } from '../ranking.ts';
import { changeHeading } from './change-heading.ts';
import { relevanceTo } from './relevance.ts';
import { callersOf, distanceOf, placeKey, selectTests, type TestPath, testsOf } from './selection.ts';
import { sharedTestLines, UseLines } from './use-lines.ts';

/** At the default size. A larger budget raises it. */
const MAX_CALLERS = 24;
/**
 * This many callers are shown even if that takes a further part. All the callers of a deleted declaration are, and only
 * one that is a guess.
 */
const ESSENTIAL_CALLERS = 3;
/** The tests after these are worth less than the code around the change. */
const NEAR_TESTS = 3;

export class UserPieces {
  /** The callers and tests that there are, shown or not. */
  readonly totals = { caller: 0, test: 0 };
  private readonly evidence: Evidence;
  private readonly scale: number;
  private readonly isIndexWhole: boolean;
  private readonly changed: ReadonlySet<string>;
  /** The added lines of each file whose diff the reader has. */
  private readonly inDiff: ReadonlyMap<string, ReadonlySet<number>>;
  private readonly lines: UseLines;

  constructor(evidence: Evidence, shown: readonly RankedFile[], maxBytes: number) {
    this.evidence = evidence;
    this.scale = Math.max(1, maxBytes / BRIEF_BYTES);
    this.isIndexWhole = !evidence.gaps.some(({ code }) => code === 'index-limit' || code === 'syntax-not-understood');
    const present = evidence.changes.filter(({ status }) => status !== 'deleted');
    this.changed = new Set(present.map(({ source }) => placeKey(source)));
    this.inDiff = new Map(
      shown.map(({ changed: { file, edits } }) => {
        return [file, new Set(edits.flatMap(({ newStart, newCount }) => linesFrom(newStart, newCount)))];
      }),
    );
    this.lines = new UseLines(evidence.sources, this.scale);
  }

  of({ changed, kind, changes }: RankedFile): Piece[] {
    const parent: Heading = { level: 2, text: `Callers and tests of ${quotePlace(changed.file)}`, isQuoted: true };
    const searched = withoutMembersOfWholes(changes).filter(({ search }) => search !== 'none');
    return searched.flatMap((change) => this.ofChange(change, parent, kind === 'code'));
  }

  private ofChange(change: Change, parent: Heading, isProduct: boolean): Piece[] {
    const callers = callersOf(change.paths);
    const tests = testsOf(change.paths);
    this.totals.caller += callers.length;
    this.totals.test += tests.length;
    const text = changeHeading(change, callers.length, tests, this.isIndexWhole);
    const section: Section = { chapter: 'users', parent, heading: { level: 3, text, isQuoted: true } };
    const piece = (lines: string[], tier: Tier, turn: number, shows?: Piece['shows']): Piece => {
      const rows = plainRows(lines);
      if (!isProduct) return { section, tier: 'far-user', turn, shows, rows: () => rows };
      const isEssential = tier === 'first-user' || tier === 'user';
      return isEssential ? { section, tier, turn, shows, rows } : { section, tier, turn, shows, rows: () => rows };
    };

    const byPlace = groupBy(callers, (via) => this.isInDiff(via.at(-1)));
    const [elsewhere = [], seen = []] = [byPlace.get(false), byPlace.get(true)];
    const essential = change.status === 'deleted' ? Infinity : ESSENTIAL_CALLERS;
    const callerPieces = elsewhere.slice(0, MAX_CALLERS * this.scale).map((via, turn) => {
      const tier = turn === 0 ? 'first-user' : turn < essential && !isGuess(via.at(-1)) ? 'user' : 'near-user';
      return piece(this.lines.ofCaller(via), tier, turn, { what: 'caller', count: 1 });
    });
    const listed = seen.slice(0, MAX_CALLERS * this.scale);

    const byNovelty = groupBy(this.selectTests(change, tests), ({ test }) => this.lines.isRepeat(test));
    const [fresh = [], shared = []] = [byNovelty.get(false), byNovelty.get(true)];
    const testPieces = fresh.map((path, turn) => {
      const lines = this.isInDiff(path.test) ? this.lines.ofTestInDiff(path) : this.lines.ofTest(path);
      return piece(lines, tierOfTest(path, turn), turn, { what: 'test', count: 1 });
    });
    return [
      ...callerPieces,
      piece(this.lines.ofCallersInDiff(listed), 'first-user', 0, { what: 'caller', count: listed.length }),
      ...testPieces,
      piece(sharedTestLines(shared), 'near-user', 0, { what: 'test', count: shared.length }),
    ];
  }

  private selectTests({ source }: Change, tests: readonly TestPath[]): TestPath[] {
    const steps = tests.map(({ test }) => test);
    const relevance = relevanceTo(source, this.evidence.sources.get(source.file), steps);
    return selectTests(tests, { changed: this.changed, relevance, scale: this.scale });
  }

  /** The reader meets every line of this use among the added ones. */
  private isInDiff(step: Step | undefined): boolean {
    const added = step && this.inDiff.get(step.file);
    const assertions = step?.assertions?.map(({ first }) => first) ?? [];
    return added !== undefined && [...(step?.useLines ?? []), ...assertions].every((line) => added.has(line));
  }
}

/**
 * Leaves out the members of a class that was added or deleted whole, where they would only repeat the class's users.
 */
function withoutMembersOfWholes(changes: readonly Change[]): Change[] {
  const statuses = new Map(changes.map(({ source, status }) => [source.symbol, status]));
  return changes.filter(({ source, status, isSoughtByOwner }) => {
    const owner = source.symbol?.split('.')[0];
    return !isSoughtByOwner || status === 'modified' || owner === source.symbol || statuses.get(owner) !== status;
  });
}

function isGuess(step: Step | undefined): boolean {
  return step?.kind === 'name-match' || step?.relation === 'owner-only';
}

/** A test is loosely related if it is not linked, or lies more than one caller away. */
function tierOfTest(path: TestPath, turn: number): Tier {
  if (path.test.doubt || distanceOf(path) > 1) return 'far-user';
  if (turn === 0) return 'first-user';
  return turn < NEAR_TESTS ? 'near-user' : 'far-user';
}
