// Commands that are no checks, failed, and have not succeeded since.
import type { Observed } from '../checks/evidence.ts';
import { failureLines } from '../checks/output/failure-lines.ts';
import type { FailedCommand } from '../payload.ts';
import { holds } from '../shell/facts.ts';
import type { Line, LineStep } from '../shell/line.ts';

const MAX_FAILURES = 20;
const MAX_LINES = 3;
const MAX_HELD_LENGTH = 4000;
/** These have groups of verbs, as in `gh pr create` and `npm run migrate`. */
const TWO_WORD_VERBS = /^(?:gh|glab|docker|kubectl|npm|pnpm|yarn|bun|mise|uv|go|aws|gcloud|az)$/;

export interface StandingFailure extends Omit<FailedCommand, 'lines'> {
  readonly at: number;
  readonly output: string;
  /** The programs in it that may be the one that failed, each with its verb. */
  suspects: readonly string[];
}

export function recordFailure(
  failures: StandingFailure[],
  line: Line,
  { exitCode, output }: Observed,
  run: Pick<StandingFailure, 'seq' | 'at' | 'command'>,
): void {
  const deciding = line.steps.filter(({ fact }) => holds(line.onSuccess, fact));
  // `make x && grep y` may only have found nothing.
  if (exitCode === undefined || deciding.at(-1)?.role === 'looks') return;
  const suspects = deciding.filter(({ role }) => role === 'works' || role === 'shows').map(actionOf);
  if (suspects.length === 0) return;
  const same = failures.findIndex((failure) => failure.suspects.join() === suspects.join());
  if (same >= 0) failures.splice(same, 1);
  const held = output.length <= MAX_HELD_LENGTH ? output : failureLines(output).join('\n');
  if (failures.push({ ...run, exitCode, output: held, suspects }) > MAX_FAILURES) failures.shift();
}

/** For a line that exited 0. */
export function withoutMended(failures: StandingFailure[], { steps, onSuccess }: Line): StandingFailure[] {
  if (failures.length === 0) return failures;
  const succeeded = new Set(
    steps.filter(({ fact, route }) => holds(onSuccess, fact) || route.filters.length > 0).map(actionOf),
  );
  for (const failure of failures) failure.suspects = failure.suspects.filter((action) => !succeeded.has(action));
  return failures.filter(({ suspects }) => suspects.length > 0);
}

/** Those since the last edit to code, the newest first. An edit that the failed line itself made does not count. */
export function failedCommands(failures: readonly StandingFailure[], lastEditAt: number): FailedCommand[] {
  return failures
    .filter(({ at }) => at >= Math.floor(lastEditAt))
    .map(({ seq, command, exitCode, output }) => ({ seq, command, exitCode, lines: lastOf(failureLines(output)) }))
    .reverse();
}

function lastOf(lines: readonly string[]): string[] {
  return lines.slice(-MAX_LINES);
}

function actionOf({ words: [program = '', ...args] }: LineStep): string {
  const operands = args.filter((arg) => /^[\w./:@][\w./:@-]*$/.test(arg));
  return [program, ...operands.slice(0, TWO_WORD_VERBS.test(program) ? 2 : 1)].join(' ');
}
