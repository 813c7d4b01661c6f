// Under each changed declaration: who calls it, and which tests assert on it.
import { groupBy } from '../../lib/collections/group-by.ts';
import { type Change, type Evidence, isUse, type Step } from '../evidence/evidence.ts';
import { describeLines, linesIn, sortedLines } from '../evidence/line-numbers.ts';
import { BRIEF_BYTES } from '../limits.ts';
import { changeHeading } from './change-heading.ts';
import type { Heading, Piece, Tier } from './pieces.ts';
import { quoteLine, quotePlace } from './quote.ts';
import { relevanceTo } from './relevance.ts';
import { callersOf, placeKey, selectTests, type TestPath, testsOf } from './users.ts';

/** At the default size. A larger budget raises them. */
const SHOWN = { callers: 24, linesPerTest: 10, linesPerCaller: 8 };
const QUOTED_BYTES = 200;

const DOUBTS = {
  untraced: 'no assertion traced to this use',
  mocked: 'mocks the module, so no evidence',
  skipped: 'skipped, so no evidence',
  'other-member': 'does not name this member',
} as const;

export class UserPieces {
  private readonly evidence: Evidence;
  private readonly scale: number;
  private readonly changedTests: ReadonlySet<string>;
  /** A test that was written out for one change is only pointed to for the next. */
  private readonly written = new Set<string>();

  constructor(evidence: Evidence, maxBytes: number) {
    this.evidence = evidence;
    this.scale = Math.max(1, maxBytes / BRIEF_BYTES);
    const tests = evidence.changes.filter(({ kind }) => kind === 'test');
    this.changedTests = new Set(tests.map(({ source }) => placeKey(source)));
  }

  /** With the number of callers and tests that there are, shown or not. */
  of(change: Change, fileHeading: Heading): { pieces: Piece[]; callers: number; tests: number } {
    const callers = callersOf(change.paths);
    const tests = testsOf(change.paths);
    const headings = [fileHeading, { text: changeHeading(change, callers.length, tests) }];
    const piece = (text: string, turn: number, what: 'caller' | 'test', count = 1): Piece => {
      const tier = change.source.sourceKind === 'test' ? 'more-users' : tierAt(turn);
      return { text, headings, tier, turn, amount: { what, count } };
    };
    const steps = tests.map(({ test }) => test);
    const relevance = relevanceTo(change.source, this.evidence.sources.get(change.source.file), steps);
    const selection = { changedTests: this.changedTests, relevance, scale: this.scale };
    const selected = groupBy(selectTests(tests, selection), ({ test }) => this.isRepeat(test));
    const [fresh = [], repeats = []] = [selected.get(false), selected.get(true)];
    const pieces = [
      ...callers.slice(0, SHOWN.callers * this.scale).map((via, turn) => piece(this.callerText(via), turn, 'caller')),
      ...fresh.map((test, turn) => piece(this.testText(test), turn, 'test')),
      piece(repeatText(repeats), 0, 'test', repeats.length),
    ];
    return { pieces, callers: callers.length, tests: tests.length };
  }

  private isRepeat({ file, anchorLines, doubt }: Step): boolean {
    const key = `${file} ${anchorLines} ${doubt}`;
    return this.written.has(key) || !this.written.add(key);
  }

  private callerText(via: readonly Step[]): string {
    const step = via.at(-1);
    if (!step) return '';
    const owner = step.symbol === undefined ? '' : ` in ${quoteLine(step.symbol)}`;
    // In another language no assertion is traced, so a short test is shown whole.
    const body = step.kind === 'name-match' && step.sourceKind === 'test' ? step.contextLines.slice(1) : [];
    const calls = step.sourceKind === 'production' ? (step.callLines ?? []) : [];
    const lines = sortedLines([
      ...[...new Set([...step.useLines, ...calls])].slice(0, SHOWN.linesPerCaller * this.scale),
      ...body,
    ]);
    const place = quotePlace(step.file, describeLines(step.useLines));
    return `${labelOf(step)} ${place}${owner}\n${this.linkText(via)}${this.quote(step.file, lines)}`;
  }

  private testText({ test, via }: TestPath): string {
    const callers = via.filter(isUse).map(({ symbol = '' }) => quoteLine(symbol));
    const notes = [callers.length > 0 && `via ${callers.join(', ')}`, doubtOf(test)].filter(Boolean);
    const title = `test ${quotePlace(test.file, test.line)} "${quoteLine(test.title ?? '', QUOTED_BYTES)}"`;
    const asserted = (test.assertions ?? []).flatMap(linesIn);
    const byImportance = [
      ...new Set([...test.useLines.slice(0, 1), ...asserted, ...test.anchorLines, ...(test.callLines ?? [])]),
    ];
    const limit = SHOWN.linesPerTest * this.scale;
    const shown = sortedLines(byImportance.slice(0, limit));
    const rest = sortedLines(asserted.filter((line) => !shown.includes(line)));
    return [
      `${title}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}\n`,
      this.linkText(via),
      this.quote(test.file, shown),
      rest.length > 0 ? `  … more assertion lines: ${quoteLine(describeLines(rest), QUOTED_BYTES)}\n` : '',
    ].join('');
  }

  /** Each link is written out once. A barrel that keeps the name says nothing. */
  private linkText(via: readonly Step[]): string {
    const links = via.filter((step) => !isUse(step));
    const lines = links.map((step) => {
      const text = this.evidence.sources.get(step.file)?.line(step.line).trim() ?? '';
      const isPlain = step.kind === 're-export' && !/\bas\b|\bdefault\b|[:=]/.test(text);
      if (isPlain || this.isRepeat(step)) return '';
      return `  through ${step.kind} ${quotePlace(step.file, step.line)}: ${quoteLine(text, QUOTED_BYTES)}\n`;
    });
    return lines.join('');
  }

  private quote(file: string, lines: readonly number[]): string {
    const source = this.evidence.sources.get(file);
    return lines.map((line) => `  ${line}  ${quoteLine(source?.line(line).trim() ?? '', QUOTED_BYTES)}\n`).join('');
  }
}

function labelOf({ kind, relation }: Step): string {
  if (relation === 'owner-only') return "owner's user";
  return kind === 'call' ? 'caller' : kind === 'name-match' ? 'name match' : 'user';
}

function doubtOf({ doubt, setupLine }: Step): string | undefined {
  if (doubt === 'untraced' && setupLine !== undefined)
    return `not traced: set up outside the test, at line ${setupLine}`;
  return doubt && DOUBTS[doubt];
}

function repeatText(tests: readonly TestPath[]): string {
  const places = [...groupBy(tests, ({ test }) => test.file)].map(([file, inFile]) => {
    return quotePlace(file, sortedLines(inFile.map(({ test }) => test.line)).join(','));
  });
  return places.length > 0 ? `tests as above: ${places.join(' ')}\n` : '';
}

function tierAt(turn: number): Tier {
  if (turn === 0) return 'first-user';
  return turn < 3 ? 'user' : 'more-users';
}
