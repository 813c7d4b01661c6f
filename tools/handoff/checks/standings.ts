// The present state of each check: its latest run, unless a later run of a wider check has settled it.
import type { CheckResult } from '../payload.ts';
import { covers } from './covers.ts';
import { failureLines } from './output/failure-lines.ts';
import type { Visits } from './reach.ts';
import { labelOf, type Run, type ScopedCheck } from './run.ts';

const MAX_CHECKS = 500;
const MAX_TASKS = 100;

interface Standing {
  /** The last run with a known result, or failing that the last run. */
  readonly run: Run;
  /** A later run, whose result is unknown. */
  readonly rerunSeq?: number;
}

export interface Standings {
  /** The least recently run first. */
  readonly byCheck: Map<string, Standing>;
  /** What each task was last seen to run. */
  readonly partsByTask: Map<string, readonly ScopedCheck[]>;
  /** While the work is stashed: the failures from before that, by their label. */
  beforeStash: ReadonlyMap<string, Standing> | undefined;
  settled: number;
  omitted: number;
  /** Failures among the omitted. Nothing can settle them any more. */
  omittedFailures: number;
}

export function noStandings(): Standings {
  return {
    byCheck: new Map(),
    partsByTask: new Map(),
    beforeStash: undefined,
    settled: 0,
    omitted: 0,
    omittedFailures: 0,
  };
}

/** A result may arrive after that of a later run. It then counts only if it failed and no code was edited since. */
export function recordRun(standings: Standings, run: Run, visits: Visits, lastEditAt: number): void {
  const { byCheck, partsByTask } = standings;
  const key = labelOf(run.check);
  const earlier = byCheck.get(key);
  const isOvertaken = earlier !== undefined && earlier.run.at > run.at && earlier.run.result !== 'unknown';
  if (isOvertaken && (run.result !== 'failed' || lastEditAt > run.at)) return;
  // A second look at a run's output may show only the part of it that passed.
  if (earlier?.run.at === run.at && earlier.run.result === 'failed' && run.result === 'passed' && run.isReadFromOutput)
    return;
  if (run.parts.length > 0 && (partsByTask.size < MAX_TASKS || partsByTask.has(key))) partsByTask.set(key, run.parts);

  byCheck.delete(key);
  // An unknown result says nothing, so it does not clear what was seen before.
  if (run.result === 'unknown' && earlier && earlier.run.result !== 'unknown') {
    byCheck.set(key, earlier.run.at === run.at ? earlier : { run: earlier.run, rerunSeq: run.seq });
    return;
  }
  if (earlier && earlier.run.at !== run.at) standings.settled++;
  if (run.result !== 'unknown') settleWhere(standings, (other) => settles(run, other, visits));
  byCheck.set(key, { run });
  if (byCheck.size > MAX_CHECKS) dropOne(standings);
}

export function settleWhere(standings: Standings, isSettled: (run: Run) => boolean): void {
  for (const [key, { run }] of standings.byCheck) {
    if (!isSettled(run)) continue;
    standings.byCheck.delete(key);
    standings.settled++;
  }
}

export function rememberedParts({ partsByTask }: Standings, task: ScopedCheck): readonly ScopedCheck[] {
  return partsByTask.get(labelOf(task)) ?? [];
}

export function failingOutputs({ byCheck }: Standings, { name }: ScopedCheck): string[] {
  const runs = Array.from(byCheck.values(), ({ run }) => run);
  return runs.filter(({ result, check }) => result === 'failed' && check.name === name).map(({ output }) => output);
}

/** Failing ones first, and otherwise the most recently run first. */
export function checkResults({ byCheck }: Standings, lastEditAt: number): CheckResult[] {
  const results = [...byCheck].map(([check, { run, rerunSeq }]): CheckResult => {
    const { command, seq, exitCode = null, result, kinds, summary, isReadFromOutput, at } = run;
    return {
      check,
      suite: labelOf({ ...run.check, args: [] }),
      kinds,
      command,
      seq,
      result,
      exitCode,
      readFromOutput: isReadFromOutput,
      summary: summary ?? null,
      lines: result === 'failed' ? failureLines(run.output) : [],
      editedAfter: lastEditAt > at,
      rerunSeq,
    };
  });
  const hasFailed = ({ result }: CheckResult): number => (result === 'failed' ? 1 : 0);
  return results.reverse().sort((one, other) => hasFailed(other) - hasFailed(one));
}

function settles(later: Run, earlier: Run, visits: Visits): boolean {
  if (earlier.at > later.at) return false;
  const isSameSuite = later.check.name === earlier.check.name && later.check.site.folder === earlier.check.site.folder;
  if (earlier.result === 'unknown' && isSameSuite && later.check.site.place === earlier.check.site.place) return true;
  // A later run that failed in its linter never reached the tests, so it does not replace an earlier failure of a test.
  const failsOtherwise = later.result === 'failed' && !earlier.tools.every((tool) => later.tools.includes(tool));
  return !failsOtherwise && covers(later, earlier, visits);
}

function dropOne(standings: Standings): void {
  const all = [...standings.byCheck];
  const [key = '', dropped] = all.slice(0, -1).find(([, { run }]) => run.result !== 'failed') ?? all[0] ?? [];
  standings.byCheck.delete(key);
  standings.omitted++;
  if (dropped?.run.result === 'failed') standings.omittedFailures++;
}
