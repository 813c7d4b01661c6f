import { count } from '../../lib/text/wording.ts';
import type { CheckResult, FailedCommand, Payload } from '../payload.ts';
import { commandText } from './command-text.ts';
import { code, type Item, lineItem, listingItem } from './item.ts';

export interface CheckItems {
  /** The newest first. */
  readonly failing: Item[];
  /** One for each suite, and then the count of the runs that are not listed. */
  readonly others: Item[];
  readonly failedCommands: Item[];
}

/** `lacksWork`: the brief is for a folder that lacks some of the session's work. */
export function checkItems(payload: Payload, lacksWork: boolean): CheckItems {
  const { checks, settledRuns, failedCommands, cwd } = payload;
  const failing = checks.filter(({ result }) => result === 'failed');
  const others = onePerSuite(checks);
  const unlisted = settledRuns + checks.length - failing.length - others.length;
  // Several checks often fail on one error, which is shown once.
  const linesShown = new Set<string>();
  const item = (check: CheckResult): Item => {
    const noun = check.result === 'failed' ? 'failing check' : 'check';
    const isRepeat = check.lines.length > 0 && check.lines.every((text) => linesShown.has(text));
    for (const text of check.lines) linesShown.add(text);
    const head = `- ${describeCheck(check, payload, lacksWork)}${isRepeat ? ' Its errors are those above.' : ''}`;
    return listingItem({ section: 'checks', noun, seq: check.seq }, head, isRepeat ? [] : check.lines);
  };
  const tally = `- Not listed: ${count(unlisted, 'settled or narrower run')}.`;
  return {
    failing: failing.map(item),
    others: [
      ...others.map(item),
      ...(unlisted > 0 ? [lineItem({ section: 'checks', noun: 'remark', seq: 0 }, tally)] : []),
    ],
    failedCommands: failedCommands.map((failure) => failedCommandItem(failure, cwd)),
  };
}

/**
 * The latest run of each suite, or its run of the whole suite if that is still fresh. Runs before a failure are left
 * out.
 */
function onePerSuite(checks: readonly CheckResult[]): CheckResult[] {
  const bySuite = new Map<string, CheckResult>();
  for (const check of checks.filter(({ result }) => result !== 'failed')) {
    const failedLater = checks.some(
      ({ suite, result, seq }) => suite === check.suite && result === 'failed' && seq > check.seq,
    );
    const isWholeAndFresh = check.check === check.suite && check.result === 'passed' && !check.editedAfter;
    if (!failedLater && (isWholeAndFresh || !bySuite.has(check.suite))) bySuite.set(check.suite, check);
  }
  return [...bySuite.values()];
}

function describeCheck(run: CheckResult, payload: Payload, lacksWork: boolean): string {
  const { check, seq, result, editedAfter, rerunSeq } = run;
  if (result === 'unknown') return describeUnknown(run, payload);
  const { lastCodeEdit } = payload;
  const verdict = `${result === 'failed' ? 'FAILED' : 'Passed'}: ${code(check)}${basisOf(run)} (#${seq})`;
  const since =
    editedAfter && lastCodeEdit
      ? `Files were edited after it (#${lastCodeEdit.seq}), so it is stale.`
      : describeFresh(payload, lacksWork);
  const rerun = rerunSeq === undefined ? '' : ` It ran again at #${rerunSeq}, with an unknown result.`;
  return `${verdict}${closingWordsOf(run)}. ${since}${rerun}`;
}

function describeFresh({ imported }: Payload, lacksWork: boolean): string {
  if (lacksWork) return 'It ran on code that is not all here: see the drift.';
  return imported ? "That was on the sender's code, which the session then left alone." : 'No code changed since.';
}

function describeUnknown({ check, command, seq }: CheckResult, { unfinishedCalls, cwd }: Payload): string {
  if (unfinishedCalls.some((call) => call.seq === seq)) return `UNKNOWN: ${code(check)} (#${seq}) had not ended.`;
  return `UNKNOWN: ${commandText(command, cwd)} (#${seq}) ran, but its exit code was hidden or not recorded, and its output does not tell.`;
}

function basisOf({ result, exitCode, readFromOutput }: CheckResult): string {
  if (readFromOutput) return ', read from its output';
  return result === 'failed' && exitCode !== null ? `, exit ${exitCode}` : '';
}

/** The runner's summary, unless the lines below already show it or it only says that a build ended. */
function closingWordsOf({ result, kinds, summary, lines }: CheckResult): string {
  if (summary === null || (result === 'passed' && kinds.join() === 'build')) return '';
  return lines.some((shown) => shown.includes(summary.replace(/…$/, ''))) ? '' : `: ${code(summary)}`;
}

function failedCommandItem({ seq, command, exitCode, lines }: FailedCommand, cwd: string | null): Item {
  const head = `- ${commandText(command, cwd)} exited ${exitCode} (#${seq}), and has not succeeded since.`;
  return listingItem({ section: 'checks', noun: 'failed command', seq }, head, lines);
}
