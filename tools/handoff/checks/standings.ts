// The present state of each check: its latest run, unless a later run of a wider check has settled it.
import { commandLine } from '../../lib/wording.ts';
import type { CheckResult } from '../payload.ts';
import type { LineStep } from '../shell/line.ts';
import { covers } from './covers.ts';
import { asCheck } from './known-by-output.ts';
import { failureLines } from './output/failure-lines.ts';
import { filesOf } from './planned.ts';
import type { Run, ScopedCheck } from './run.ts';

const MAX_CHECKS = 500;
const MAX_TASKS = 100;
const MAX_HELD_OUTPUT_LENGTH = 10_000;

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
  settled: number;
  omitted: number;
  /** Failures among the omitted. Nothing can settle them any more. */
  omittedFailures: number;
}

export function noStandings(): Standings {
  return { byCheck: new Map(), partsByTask: new Map(), settled: 0, omitted: 0, omittedFailures: 0 };
}

/** `run.output` is all of the output. `lastEditAt` tells whether a result that arrives late is still news. */
export function recordRun(standings: Standings, run: Run, lastEditAt: number): void {
  const { byCheck, partsByTask } = standings;
  const key = labelOf(run.check);
  const earlier = byCheck.get(key);
  const isOvertaken = earlier !== undefined && earlier.run.at > run.at && earlier.run.result !== 'unknown';
  if (isOvertaken && (run.result !== 'failed' || lastEditAt > run.at)) return;
  if (run.parts.length > 0 && (partsByTask.size < MAX_TASKS || partsByTask.has(key))) partsByTask.set(key, run.parts);

  byCheck.delete(key);
  // An unknown result says nothing, so it does not clear what was seen before.
  if (run.result === 'unknown' && earlier && earlier.run.result !== 'unknown') {
    byCheck.set(key, earlier.run.at === run.at ? earlier : { run: earlier.run, rerunSeq: run.seq });
    return;
  }
  if (earlier && earlier.run.at !== run.at) standings.settled++;
  for (const [otherKey, other] of byCheck) {
    if (!settles(run, other.run)) continue;
    byCheck.delete(otherKey);
    standings.settled++;
  }
  byCheck.set(key, { run: { ...run, output: run.result === 'failed' ? worthKeeping(run.output) : '' } });
  if (byCheck.size > MAX_CHECKS) dropOne(standings);
}

/** Settles what a step mended by succeeding, though it is no run of a check. */
export function forgetMendedBy(standings: Standings, step: LineStep): void {
  const label = step.role === 'works' ? labelOf(asCheck(step, [])) : undefined;
  const typed = `${step.words.join(' ')} `;
  for (const [key, { run }] of standings.byCheck) {
    const { name, tool } = run.check;
    // Such as a commit whose hook failed before, and has now passed without a word.
    const isSameCommand = key === label && tool === undefined && run.check.task === undefined;
    const isItsFormatter = name === `${tool} --check` && step.writes.length > 0 && typed.startsWith(`${tool} `);
    // A test that was written to show a fault and then deleted can never be run again.
    const isDeleted = step.removes.length > 0 && filesOf(run.check).every((file) => step.removes.includes(file));
    if (!isDeleted && !(run.result === 'failed' && (isSameCommand || isItsFormatter))) continue;
    standings.byCheck.delete(key);
    standings.settled++;
  }
}

export function rememberedParts({ partsByTask }: Standings, task: ScopedCheck): readonly ScopedCheck[] {
  return partsByTask.get(labelOf(task)) ?? [];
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

function settles(later: Run, earlier: Run): boolean {
  if (later.result === 'unknown' || earlier.at > later.at) return false;
  const isSameSuite = later.check.name === earlier.check.name && later.check.site.folder === earlier.check.site.folder;
  if (earlier.result === 'unknown' && isSameSuite && later.check.site.place === earlier.check.site.place) return true;
  // A run that stopped at its linter has not taken over the failure of a test.
  const failsOtherwise = later.result === 'failed' && !earlier.tools.every((tool) => later.tools.includes(tool));
  return !failsOtherwise && covers(later, earlier, later.output);
}

function labelOf({ name, args, site: { folder, place, workspace } }: ScopedCheck): string {
  const command = `${name} ${commandLine(args, 'linux')}`.trimEnd();
  const where = [workspace, place].filter((part) => part !== undefined).join(', ');
  return `${folder === '.' ? '' : `cd ${folder} && `}${command}${where === '' ? '' : ` # in ${where}`}`;
}

/** Most failures are settled before anyone asks why, so only an output too large to hold is searched at once. */
function worthKeeping(output: string): string {
  return output.length <= MAX_HELD_OUTPUT_LENGTH ? output : failureLines(output).join('\n');
}

function dropOne(standings: Standings): void {
  const all = [...standings.byCheck];
  const [key = '', dropped] = all.slice(0, -1).find(([, { run }]) => run.result !== 'failed') ?? all[0] ?? [];
  standings.byCheck.delete(key);
  standings.omitted++;
  if (dropped?.run.result === 'failed') standings.omittedFailures++;
}
