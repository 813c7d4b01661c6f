// Whether the part of a check's output that reached the log could be hiding a failure.
import { letsThrough } from '../shell/filter-patterns.ts';
import type { Filter } from '../shell/filters.ts';
import type { OutputRoute } from '../shell/output-route.ts';
import type { ToolReport } from './output/tool-report.ts';

/** The lines that harnesses, package managers and runtimes print around any command's own output. */
const FRAME = [
  /^(?:Chunk ID|Wall time|Original token count|Total output lines|Exit [Cc]ode|Process (?:exited|Group)|Command:|Directory:|SESSION_ID=)/,
  /^(?:Script completed|(?:Output|Error|Signal|Background PIDs):(?: \((?:empty|none)\)| 0)?$|Shell cwd was reset)/,
  /^<(?:exited with|shellId:).*>$|^\((?:no output|\w+ completed with no output)\)$/i,
  /^(?:\[[\w:-]+\] )?[>$] |^(?:\[[\w:-]+\] )?(?:Finished|Done) in [\d.]+m?s|^yarn run v/,
  /^(?:Debugger attached|Waiting for the debugger|npm (?:warn|notice) )/,
];
/** The harness kept only the start. */
const ONLY_THE_START = /^(?:<persisted-output>|Output too large)/m;
/** The harness left out some of it. */
const IS_CUT = /truncated|Output too large/i;
/** What any tool that went wrong is likely to print. */
const COMPLAINT =
  /error|fail(?!ed: 0)|warning|cannot|can't|could not|not found|no such|unknown|invalid|denied|usage:|^go: (?!downloading)|^Diff in|[\w/]\.\w+[:(]\d+|line \d+:/im;
/** With fewer lines than this, the output may hold only the end of a complaint. */
const ENOUGH_LINES = 5;
/** As many as Playwright's counts of failed, skipped and passed tests take. */
const LINES_OF_COUNTS = 3;
const MAX_SILENT_LENGTH = 2000;

export interface Seen {
  readonly route: OutputRoute;
  readonly output: string;
  /** The program may have had more to say. */
  readonly isUnfinished: boolean;
}

/** A typical line of one way to fail. */
export interface Sign {
  readonly line: string;
  /** How far above the last line of a pass it stands. 0 if it comes after. */
  readonly linesBelow: number;
  readonly isOnStderr?: boolean;
}

/** Whether this line would have reached the log, had it been printed. */
export function wouldShow({ line, linesBelow, isOnStderr }: Sign, { route, output }: Seen): boolean {
  if (isOnStderr && route.dropsErrors) return false;
  return route.filters.every((filter, index) => {
    if (index === route.filters.length - 1 && cutNothing(filter, output)) return true;
    return filter.keeps === 'last' ? filter.lines > linesBelow : letsThrough(filter, line);
  });
}

/** Whether a failure would have shown beside this report of a pass. `isAlone`: the check runs this tool, and once. */
export function wouldShowAFailure(report: ToolReport, seen: Seen, isAlone: boolean): boolean {
  const isTheWholeStory = report.statesTotal && isAlone;
  const lacksItsEnd = seen.isUnfinished || seen.route.inBackground === true || ONLY_THE_START.test(seen.output);
  if (lacksItsEnd && !isTheWholeStory) return false;
  const { filters } = seen.route;
  return filters.every((filter, index) => {
    if (index === filters.length - 1 && cutNothing(filter, seen.output)) return true;
    if (filter.keeps === 'last') return !report.closesWithPasses || isTheWholeStory || filter.lines >= LINES_OF_COUNTS;
    const isKept = (line: string): boolean => letsThrough(filter, line);
    if (report.failureBesideAPass !== undefined && !isKept(report.failureBesideAPass)) return false;
    // A filter that keeps matching lines shows a failure if it keeps any one of its lines. A filter that drops lines
    // must keep them all.
    return (
      isTheWholeStory ||
      (filter.keeps === 'others' ? report.failureSamples.every(isKept) : report.failureSamples.some(isKept))
    );
  });
}

/** Whether the program ended without a word. For a compiler or a linter that is a pass. */
export function printedNothing({ route, output, isUnfinished }: Seen): boolean {
  if (isUnfinished || route.inBackground || route.dropsErrors || output.length > MAX_SILENT_LENGTH) return false;
  const lines = output.split('\n').map((line) => line.trim());
  const saysNothing = lines.every((line) => line === '' || FRAME.some((frame) => frame.test(line)));
  return saysNothing && route.filters.every((filter) => cutNothing(filter, output));
}

/** For a quiet tool among other commands, whose output cannot be told from its own. */
export function printedNoComplaint(seen: Seen): boolean {
  const showsAnEnd = (filter: Filter): boolean => 'lines' in filter && filter.lines >= ENOUGH_LINES;
  return isCalm(seen) && !IS_CUT.test(seen.output) && seen.route.filters.every(showsAnEnd);
}

/** For a task runner, whose last words are that the task failed if it did. */
export function endedCalmly(seen: Seen): boolean {
  return showsTheEnd(seen) && /\S/.test(seen.output) && isCalm(seen);
}

export function showsTheEnd({ route, output, isUnfinished }: Seen): boolean {
  const hasEnded = !isUnfinished && !route.inBackground && !ONLY_THE_START.test(output);
  return hasEnded && route.filters.every(({ keeps }) => keeps === 'last');
}

function isCalm({ route, output, isUnfinished }: Seen): boolean {
  const words = output.replace(/\b(?:0|no) (?:errors?|warnings?|fail\w*)/gi, '');
  return !isUnfinished && !route.inBackground && !route.dropsErrors && !COMPLAINT.test(words);
}

function cutNothing(filter: Filter, output: string): boolean {
  return (
    (filter.keeps === 'first' || filter.keeps === 'last') && output.split('\n', filter.lines).length < filter.lines
  );
}
