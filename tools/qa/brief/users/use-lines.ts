// How a caller or a test is written: a label with its place, then its lines.
import { groupBy } from '../../../lib/collections/group-by.ts';
import { type Evidence, isUse, type Step } from '../../evidence/evidence.ts';
import { describeLines, linesIn, sortedLines } from '../../evidence/line-numbers.ts';
import { quoteLine, quotePlace } from '../../quote.ts';
import { isMatchedByName, type TestPath } from './selection.ts';

/** At the default size. A larger budget raises them. */
const LINES_PER = { test: 10, caller: 8 };
const QUOTED_BYTES = 200;

const DOUBTS = {
  untraced: 'no assertion traced to this use',
  mocked: 'mocks the module, so no evidence',
  skipped: 'skipped, so no evidence',
  'other-member': 'does not name this member',
} as const;

export class UseLines {
  private readonly sources: Evidence['sources'];
  private readonly scale: number;
  private readonly written = new Set<string>();

  constructor(sources: Evidence['sources'], scale: number) {
    this.sources = sources;
    this.scale = scale;
  }

  /** A test or a link that was written out for one change is only pointed to for the next. */
  isRepeat({ file, anchorLines, doubt }: Step): boolean {
    const key = `${file} ${anchorLines} ${doubt}`;
    return this.written.has(key) || !this.written.add(key);
  }

  ofCaller(via: readonly Step[]): string[] {
    const step = via.at(-1);
    if (!step) return [];
    // In another language no assertion is traced, so a short test is shown whole.
    const body = step.kind === 'name-match' && step.sourceKind === 'test' ? step.contextLines.slice(1) : [];
    const calls = step.sourceKind === 'production' ? (step.callLines ?? []) : [];
    const uses = [...new Set([...step.useLines, ...calls])].slice(0, LINES_PER.caller * this.scale);
    return [callerLabel(step), ...this.links(via), ...this.quote(step.file, sortedLines([...uses, ...body]))];
  }

  ofCallersInDiff(callers: readonly (readonly Step[])[]): string[] {
    return callers.flatMap((via) =>
      via.slice(-1).flatMap((step) => [`${callerLabel(step)} (in the diff)`, ...this.links(via)]),
    );
  }

  ofTest(path: TestPath): string[] {
    const { test, via } = path;
    const asserted = (test.assertions ?? []).flatMap(linesIn);
    const byImportance = new Set([
      ...test.useLines.slice(0, 1),
      ...asserted,
      ...test.anchorLines,
      ...(test.callLines ?? []),
    ]);
    const shown = sortedLines([...byImportance].slice(0, LINES_PER.test * this.scale));
    const rest = sortedLines(asserted.filter((line) => !shown.includes(line)));
    const more = rest.length > 0 ? [`  … more assertion lines: ${quoteLine(describeLines(rest), QUOTED_BYTES)}`] : [];
    return [testLabel(path, []), ...this.links(via), ...this.quote(test.file, shown), ...more];
  }

  ofTestInDiff(path: TestPath): string[] {
    return [testLabel(path, ['in the diff']), ...this.links(path.via)];
  }

  /** The steps between a change and its user. A re-export under the same name is not worth a line. */
  private links(via: readonly Step[]): string[] {
    return via
      .filter((step) => !isUse(step))
      .flatMap((step) => {
        const text = this.sources.get(step.file)?.line(step.line).trim() ?? '';
        const isPlain = step.kind === 're-export' && !/\bas\b|\bdefault\b|[:=]/.test(text);
        if (isPlain || this.isRepeat(step)) return [];
        return `  through ${step.kind} ${quotePlace(step.file, step.line)}: ${quoteLine(text, QUOTED_BYTES)}`;
      });
  }

  private quote(file: string, lines: readonly number[]): string[] {
    const source = this.sources.get(file);
    return lines.map((line) => `  ${line}  ${quoteLine(source?.line(line).trim() ?? '', QUOTED_BYTES)}`);
  }
}

export function sharedTestLines(tests: readonly TestPath[]): string[] {
  const places = [...groupBy(tests, ({ test }) => test.file)].map(([file, inFile]) => {
    return quotePlace(file, sortedLines(inFile.map(({ test }) => test.line)).join(','));
  });
  return places.length > 0 ? [`tests shared with a declaration above: ${places.join(' ')}`] : [];
}

function callerLabel({ kind, relation, file, useLines, symbol }: Step): string {
  const plain = kind === 'call' ? 'caller' : kind === 'name-match' ? 'name match' : 'user';
  const owner = symbol === undefined ? '' : ` in ${quoteLine(symbol)}`;
  const place = quotePlace(file, quoteLine(describeLines(useLines), QUOTED_BYTES));
  return `${relation === 'owner-only' ? "owner's user" : plain} ${place}${owner}`;
}

function testLabel(path: TestPath, further: readonly string[]): string {
  const { test, via } = path;
  const callers = via.filter(isUse).map(({ symbol = '' }) => quoteLine(symbol));
  const route = [callers.length > 0 && `via ${callers.join(', ')}`, isMatchedByName(path) && 'matched by name only'];
  const notes = [...route, doubtOf(test), ...further].filter(Boolean);
  const title = `test ${quotePlace(test.file, test.line)} "${quoteLine(test.title ?? '', QUOTED_BYTES)}"`;
  return notes.length > 0 ? `${title} (${notes.join('; ')})` : title;
}

function doubtOf({ doubt, setupLine }: Step): string | undefined {
  if (doubt === 'untraced' && setupLine !== undefined) {
    return `not traced: set up outside the test, at line ${setupLine}`;
  }
  return doubt && DOUBTS[doubt];
}
