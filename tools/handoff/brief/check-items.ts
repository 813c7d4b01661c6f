import { largestThatFits, sizeOf } from '../../lib/budget.ts';
import { codeBlock, inlineCode } from '../../lib/markdown.ts';
import { count } from '../../lib/wording.ts';
import type { CheckResult, Edit, FailedCommand, Payload } from '../payload.ts';
import { type Item, line, lineItem } from './item.ts';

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
  const item = (check: CheckResult): Item => {
    const noun = check.result === 'failed' ? 'failing check' : 'check';
    return withLines({ section: 'checks', noun, seq: check.seq }, describeCheck(check, lastCodeEdit), check.lines);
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
      ? `Files were edited after this result (last at #${lastEdit.seq}), so it is stale.`
      : 'No code changed since.';
  const isAmongTheLines = lines.some((shown) => shown.includes(summary?.replace(/…$/, '') ?? ''));
  const rerun = rerunSeq === undefined ? '' : ` It ran again at #${rerunSeq}, with an unknown result.`;
  return `${verdict}${summary === null || isAmongTheLines ? '' : `: ${inlineCode(line(summary))}`}. ${since}${rerun}`;
}

function failedCommandItem({ seq, command, exitCode, lines }: FailedCommand): Item {
  const head = `${inlineCode(line(command))} exited ${exitCode} (#${seq}), and has not succeeded since.`;
  return withLines({ section: 'checks', noun: 'failed command', seq }, head, lines);
}

/** It shrinks by dropping lines of output from the end. */
function withLines(place: Pick<Item, 'section' | 'noun' | 'seq'>, head: string, lines: readonly string[]): Item {
  const textWith = (shown: number): string =>
    shown === 0 ? `- ${head}` : `- ${head}\n${codeBlock(lines.slice(0, shown).join('\n')).replace(/^/gm, '  ')}`;
  return {
    ...place,
    bytes: sizeOf(textWith(lines.length)),
    render(maxBytes) {
      const shown = largestThatFits(lines.length, (amount) => sizeOf(textWith(amount)) <= maxBytes);
      return sizeOf(textWith(0)) <= maxBytes ? { text: textWith(shown), whole: shown === lines.length } : undefined;
    },
  };
}
