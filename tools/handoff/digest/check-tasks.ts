// Programs that run named tasks of the project. A task's name tells whether it is a check.
import type { RecognisedCheck } from './check-table.ts';

/** These run one script, and hand it the words that follow. */
const SCRIPT_RUNNERS = new Set('npm pnpm yarn bun composer deno node hatch lerna'.split(' '));
/** These run every task that is named. */
const TASK_RUNNERS = new Set('make just task rake turbo nx gradle gradlew mvn mvnw sbt'.split(' '));

const CHECK_TASK =
  /(?:^|[:_-])(?:tests?|spec|unit|e2e|coverage|lint|check|typecheck|types|tsc|build|compile|assemble|verify|validate)(?:$|[:_-])|^t$/;
const NOT_A_CHECK_TASK = /watch|clean|(?:^|[:_-])(?:serve|gen|generate)(?:$|[:_-])|dev$/;
const OWN_CHECK_TASK: Readonly<Record<string, RegExp>> = {
  make: /^all$/,
  mvn: /^(?:package|install)$/,
  mvnw: /^(?:package|install)$/,
};
const VERB = /^(?:run|run-script|run-many|affected|task|workspaces?|foreach)$/;
const QUIET_OR_VERB = /^(?:run|run-script|-s|--silent)$/;
const VALUED_OPTION = /^(?:-[CFfjpx]|-pl|--(?:cwd|dir|filter|prefix|tests|workspace)|workspace)$/;
const DRY_RUN = /^(?:-n|--just-print)$/;

/** `isProgram` says whether words that a package manager is given are a check of their own, as in `yarn jest`. */
export function checksAmongTasks(
  runner: string,
  args: readonly string[],
  isProgram: (words: readonly string[]) => boolean,
): RecognisedCheck[] {
  const isValue = (index: number): boolean =>
    VALUED_OPTION.test(args[index - 1] ?? '') || (runner === 'npm' && args[index - 1] === '-w');
  const isTask = (arg: string, index: number): boolean => !/^-|=/.test(arg) && !VERB.test(arg) && !isValue(index);
  if (TASK_RUNNERS.has(runner)) {
    const others = args.filter((arg, index) => !isTask(arg, index) && !VERB.test(arg));
    return others.some((arg) => DRY_RUN.test(arg)) ? [] : namedTasks(runner, args.filter(isTask), others);
  }
  const position = args.findIndex(isTask);
  const [before, script] = [args.slice(0, position), args[position] === 't' ? 'test' : args[position]];
  if (!SCRIPT_RUNNERS.has(runner) || script === undefined) return [];
  if (runner === 'node' && !before.includes('--run')) return [];
  if (!isCheckTask(runner, script) && !isProgram(args.slice(position))) return [];
  const needsRun =
    (runner === 'npm' && script !== 'test') || (before.includes('run') && /^(?:bun|hatch|lerna)$/.test(runner));
  const scope = before.filter((arg) => !QUIET_OR_VERB.test(arg));
  return [{ name: [runner, ...scope, ...(needsRun ? ['run'] : []), script].join(' '), args: args.slice(position + 1) }];
}

function namedTasks(runner: string, tasks: readonly string[], others: readonly string[]): RecognisedCheck[] {
  const args = others.filter((arg, index) => !(others[index - 1] === '-j' && /^\d+$/.test(arg)));
  if (tasks.length === 0) return runner === 'make' || runner === 'rake' ? [{ name: runner, args }] : [];
  return tasks.filter((task) => isCheckTask(runner, task)).map((task) => ({ name: `${runner} ${task}`, args }));
}

/** Gradle's names, such as `testDebugUnitTest`, are taken word by word. */
function isCheckTask(runner: string, task: string): boolean {
  const words = task.replace(/(?<=[a-z])(?=[A-Z])/g, '-').toLowerCase();
  return OWN_CHECK_TASK[runner]?.test(task) === true || (CHECK_TASK.test(words) && !NOT_A_CHECK_TASK.test(words));
}
