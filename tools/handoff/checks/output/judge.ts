import type { Sighting } from './sightings.ts';
import { summaryOf } from './summary.ts';
import type { Meaning, ToolFormat } from './tool-format.ts';
import type { ToolReport } from './tool-report.ts';

const MAX_GAP_IN_A_SUMMARY = 4;
const CLOSING: readonly Meaning[] = ['failed', 'nothingRan', 'passed', 'partPassed', 'counts'];
const PASSING: readonly Meaning[] = ['passed', 'partPassed'];
const FAILING: readonly Meaning[] = ['failed', 'failure', 'sharedFailure'];

/** What a tool's lines add up to. A quoted failure proves nothing, but it is enough to withhold a pass. */
export function judge(format: ToolFormat, all: readonly Sighting[], quoted: Set<number>): ToolReport | undefined {
  const seen = all.filter(({ index }) => !quoted.has(index));
  if (seen.every(({ meaning }) => meaning === 'sharedFailure')) return undefined;

  const closings = closingsAmong(seen, format);
  const failures = seen.filter(({ meaning }) => FAILING.includes(meaning));
  const verdict = failures.length > 0 ? 'failed' : verdictOfClosings(closings);
  if (verdict === undefined) return undefined;
  const isComplete = format.isComplete?.(seen.map(({ text }) => text)) ?? true;
  if (verdict !== 'failed' && (has(all, FAILING) || !isComplete)) return undefined;

  const failing = closings.filter((closing) => has(closing, ['failed']));
  const passing = closings.filter(passes);
  const empty = seen.filter(({ meaning }) => meaning === 'nothingRan').slice(0, 1);
  const telling = { failed: failing, passed: passing, 'nothing-ran': [empty] }[verdict];
  return {
    tool: format.tool,
    kind: format.kind,
    verdict,
    summary: summaryOf(format, { telling, closings, failures }),
    statesTotal: verdict === 'passed' && passing.every((closing) => has(closing, ['passed'])),
    failureSamples: format.failureSamples,
    failureBesideAPass: format.failureBesideAPass,
    closesWithPasses: format.closesWithPasses,
    lastLine: Math.max(closings.at(-1)?.at(-1)?.index ?? 0, failures.at(-1)?.index ?? 0),
  };
}

/** More of its runs began than ended: one was cut short, died or is still going. */
export function isUnfinished(format: ToolFormat, sightings: readonly Sighting[]): boolean {
  const starts = sightings.filter(({ meaning }) => meaning === 'starts');
  return starts.length > closingsAmong(sightings, format).length;
}

/** The lines of each summary. Where one takes several lines, a gap or a repeated line begins the next. */
function closingsAmong(seen: readonly Sighting[], format: ToolFormat): Sighting[][] {
  const closings: Sighting[][] = [];
  for (const sighting of seen.filter(({ meaning }) => CLOSING.includes(meaning))) {
    const open = format.counts === undefined ? undefined : closings.at(-1);
    const isNear = sighting.index - (open?.at(-1)?.index ?? 0) <= MAX_GAP_IN_A_SUMMARY;
    if (open !== undefined && isNear && open.every(({ pattern }) => pattern !== sighting.pattern)) open.push(sighting);
    else closings.push([sighting]);
  }
  if (!format.needsCounts) return closings;
  return closings.filter((closing) => has(closing, ['counts', 'failed', 'nothingRan']));
}

function verdictOfClosings(closings: readonly Sighting[][]): ToolReport['verdict'] | undefined {
  if (closings.some(passes)) return 'passed';
  return closings.some((closing) => has(closing, ['nothingRan'])) ? 'nothing-ran' : undefined;
}

function passes(closing: readonly Sighting[]): boolean {
  return has(closing, PASSING) && !has(closing, ['nothingRan']);
}

function has(sightings: readonly Sighting[], meanings: readonly Meaning[]): boolean {
  return sightings.some(({ meaning }) => meanings.includes(meaning));
}
