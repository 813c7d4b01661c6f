import { inlineCode } from '../../lib/text/markdown.ts';
import { count } from '../../lib/text/wording.ts';
import type { CheckResult, Edit, FailedCommand, Payload } from '../payload.ts';
import { type Item, line, lineItem, listingItem } from './item.ts';

export interface CheckItems {
  /** The newest first. */
  readonly failing: Item[];
  /** One for each suite, and then the count of the runs that are not listed. */
  readonly others: Item[];
  readonly failedCommands: Item[];
}

export function checkItems({ checks, settledRuns, failedCommands, lastCodeEdit }: Payload): CheckItems {
  const failing = checks.filter(({ result }) => result === 'failed');
  const others = onePerSuite(checks);
  const unlisted = settledRuns + checks.length - failing.length - others.length;
  // Several checks often fail on one error, which is shown once.
  const linesShown = new Set<string>();
  const item = (check: CheckResult): Item => {
    const noun = check.result === 'failed' ? 'failing check' : 'check';
    const isRepeat = check.lines.length > 0 && check.lines.every((text) => linesShown.has(text));
    for (const text of check.lines) linesShown.add(text);
    const head = `- ${describeCheck(check, lastCodeEdit)}${isRepeat ? ' Its errors are those above.' : ''}`;
    return listingItem({ section: 'checks', noun, seq: check.seq }, head, isRepeat ? [] : check.lines);
  };
  const tally = `- Not listed: ${count(unlisted, 'settled or narrower run')}.`;
  return {
    failing: failing.map(item),
    others: [
      ...others.map(item),
      ...(unlisted > 0 ? [lineItem({ section: 'checks', noun: 'remark', seq: 0 }, tally)] : []),
    ],
    failedCommands: failedCommands.map(failedCommandItem),
  };
}

/** The latest run of each, or its whole run where that is still fresh. One that came before a failure says nothing. */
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

function describeCheck(run: CheckResult, lastEdit: Edit | null): string {
  const { check, command, seq, result, exitCode, readFromOutput, summary, lines, editedAfter, rerunSeq } = run;
  if (result === 'unknown') {
    return `UNKNOWN: ${inlineCode(line(command))} (#${seq}) ran, but its exit code was hidden or not recorded, and its output does not tell.`;
  }
  const basis = readFromOutput
    ? ', read from its output'
    : result === 'failed' && exitCode !== null
      ? `, exit ${exitCode}`
      : '';
  const verdict = `${result === 'failed' ? 'FAILED' : 'Passed'}: ${inlineCode(line(check))}${basis} (#${seq})`;
  const since =
    editedAfter && lastEdit
      ? `Files were edited after it (#${lastEdit.seq}), so it is stale.`
      : 'No code changed since.';
  const isAmongTheLines = lines.some((shown) => shown.includes(summary?.replace(/…$/, '') ?? ''));
  const isAPlainBuild = result === 'passed' && run.kinds.join() === 'build';
  const rerun = rerunSeq === undefined ? '' : ` It ran again at #${rerunSeq}, with an unknown result.`;
  return `${verdict}${summary === null || isAmongTheLines || isAPlainBuild ? '' : `: ${inlineCode(line(summary))}`}. ${since}${rerun}`;
}

function failedCommandItem({ seq, command, exitCode, lines }: FailedCommand): Item {
  const head = `- ${inlineCode(line(command))} exited ${exitCode} (#${seq}), and has not succeeded since.`;
  return listingItem({ section: 'checks', noun: 'failed command', seq }, head, lines);
}
