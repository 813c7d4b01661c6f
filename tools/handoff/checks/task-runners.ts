// Programs that run the project's named tasks. A task's name tells whether it is a check.
import type { Check } from './check.ts';
import { kindsOfTask } from './task-names.ts';

/** Option names and verbs are separated by spaces. */
interface TaskRunner {
  /** Words that may stand before the task. */
  readonly verbs?: string;
  /** It runs tasks only after one of its verbs. */
  readonly needsVerb?: boolean;
  /** It runs every task that is named. The others run one, and hand it the words that follow. */
  readonly runsSeveral?: boolean;
  readonly valued?: string;
  readonly folder?: string;
  readonly workspace?: string;
  /** Options whose value names the tasks. */
  readonly tasks?: string;
  /** What it runs when no task is named. */
  readonly byDefault?: string;
  /** Tasks of its own that are checks, by the usual name for what they do. */
  readonly own?: Readonly<Record<string, string>>;
}

const GRADLE: TaskRunner = { runsSeveral: true, valued: '-x --exclude-task --tests', folder: '-p --project-dir' };
const MAVEN: TaskRunner = {
  runsSeveral: true,
  valued: '-f -P -T -s',
  workspace: '-pl --projects',
  own: { package: 'build', install: 'build' },
};
const PLAIN: TaskRunner = { verbs: 'run' };
const AFTER_RUN: TaskRunner = { verbs: 'run', needsVerb: true };

const RUNNERS: ReadonlyMap<string, TaskRunner> = new Map(
  Object.entries({
    npm: { verbs: 'run run-script', folder: '--prefix', workspace: '-w --workspace' },
    pnpm: { verbs: 'run run-script', folder: '-C --dir', workspace: '-F --filter' },
    yarn: { verbs: 'run workspaces foreach', folder: '--cwd', workspace: 'workspace' },
    bun: { verbs: 'run', folder: '--cwd', workspace: '-F --filter' },
    node: { verbs: '--run', needsVerb: true },
    deno: { verbs: 'task', needsVerb: true, folder: '--cwd' },
    lerna: { ...AFTER_RUN, workspace: '--scope' },
    turbo: { verbs: 'run', runsSeveral: true, workspace: '-F --filter' },
    nx: { verbs: 'run run-many affected', tasks: '-t --target --targets', workspace: '-p --projects' },
    moon: AFTER_RUN,
    rush: PLAIN,
    composer: { verbs: 'run run-script', folder: '-d --working-dir' },
    hatch: PLAIN,
    pdm: PLAIN,
    pixi: { ...AFTER_RUN, valued: '-e --environment' },
    poe: PLAIN,
    invoke: { runsSeveral: true },
    tox: { verbs: 'run r', tasks: '-e', valued: '-c', byDefault: 'check' },
    nox: { tasks: '-s -e --session --sessions', valued: '-f -p -k', byDefault: 'check' },
    make: {
      runsSeveral: true,
      valued: '-f --file -j',
      folder: '-C --directory',
      byDefault: 'build',
      own: { all: 'build' },
    },
    just: { runsSeveral: true, valued: '-f --justfile', folder: '-d --working-directory' },
    task: { runsSeveral: true, valued: '-t --taskfile', folder: '-d --dir' },
    mise: { verbs: 'run r', valued: '-E --env -j --jobs', folder: '-C --cd' },
    mage: { runsSeveral: true },
    rake: { runsSeveral: true, byDefault: 'check' },
    mix: PLAIN,
    cargo: { verbs: 'make xtask', needsVerb: true },
    sbt: { runsSeveral: true },
    gradle: GRADLE,
    gradlew: GRADLE,
    mvn: MAVEN,
    mvnw: MAVEN,
  } satisfies Record<string, TaskRunner>),
);

export const TASK_RUNNER_NAMES: readonly string[] = [...RUNNERS.keys()];

/** These end with a line of their own when a task fails. npm does not. */
const ANNOUNCES_FAILURE = /^(?:bun|just|make|mise|nx|pnpm|task|turbo)$/;
const DRY_RUN = /^(?:-n|--just-print|--dry)$/;
/** Options of a runner that change only what it prints. */
const QUIETENS = /^(?:-s|-q|--silent|--quiet|--if-present|--no-daemon)$/;

interface Invocation {
  readonly operands: string[];
  readonly tasks: string[];
  readonly args: string[];
  readonly verbs: string[];
  folder?: string;
  workspace?: string;
}

/** `asProgram` recognises a program that a package manager runs in place of a task, as in `yarn jest`. */
export function checksAmongTasks(words: readonly string[], asProgram: (words: readonly string[]) => Check[]): Check[] {
  const [program = '', ...rest] = words;
  const runner = RUNNERS.get(program);
  if (!runner) return [];
  const { operands, tasks, args, verbs, folder, workspace } = readInvocation(runner, rest);
  if (runner.needsVerb && verbs.length === 0) return [];
  if (runner.runsSeveral && args.some((arg) => DRY_RUN.test(arg))) return [];
  const site = { folder, workspace };
  const own = runner.runsSeveral || tasks.length > 0 ? [] : asProgram([...operands, ...args]);
  if (own.length > 0) return own.map((check) => ({ ...check, site }));

  const named = [...operands, ...tasks].map((task) => (task === 't' ? 'test' : task));
  if (named.length === 0 && runner.byDefault) {
    return [{ name: program, args, task: runner.byDefault, kinds: kindsOfTask(runner.byDefault) ?? [], site }];
  }
  return named.flatMap((written): Check[] => {
    const task = runner.own && Object.hasOwn(runner.own, written) ? (runner.own[written] ?? written) : written;
    const kinds = isFile(task) || isNotAScript(program, task, verbs) ? undefined : kindsOfTask(task);
    return kinds
      ? [{ name: nameOf(program, runner, verbs, written, tasks.includes(written)), args, task, kinds, site }]
      : [];
  });
}

export function announcesFailure([program = '', ...args]: readonly string[]): boolean {
  return (
    ANNOUNCES_FAILURE.test(program) && !args.some((arg) => /^(?:-[isq]|--silent|--quiet|--ignore-errors)$/.test(arg))
  );
}

function readInvocation(runner: TaskRunner, words: readonly string[]): Invocation {
  const found: Invocation = { operands: [], tasks: [], args: [], verbs: [] };
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    if (word === '--') return { ...found, args: [...found.args, ...words.slice(index)] };
    const [option = '', attached] = word.startsWith('-') ? word.split(/=(.*)/s) : [word];
    const value = (): string => attached ?? words[++index] ?? '';
    if (isAmong(option, runner.workspace)) found.workspace = value();
    else if (isAmong(option, runner.folder)) found.folder = value();
    else if (isAmong(option, runner.tasks)) found.tasks.push(...value().split(','));
    else if (isAmong(option, runner.valued) && takesValue(word, words[index + 1]))
      found.args.push(`${option}=${value()}`);
    else listFor(word, runner, found)?.push(word);
  }
  return found;
}

function listFor(word: string, runner: TaskRunner, found: Invocation): string[] | undefined {
  if (!runner.runsSeveral && found.operands.length > 0) return found.args;
  if (found.operands.length === 0 && isAmong(word, runner.verbs)) return found.verbs;
  if (!/^-|=/.test(word)) return found.operands;
  return QUIETENS.test(word) ? undefined : found.args;
}

/** `make -j test` gives `-j` no number. */
function takesValue(word: string, next = ''): boolean {
  return word !== '-j' || /^\d+$/.test(next);
}

function isAmong(word: string, names = ''): boolean {
  return word !== '' && names.split(' ').includes(word);
}

function isFile(task: string): boolean {
  return /\/|\.\w{1,4}$/.test(task);
}

/** `npm ci` and `bun build` are the package manager's own commands, unless `run` stands before them. */
function isNotAScript(program: string, task: string, verbs: readonly string[]): boolean {
  if (verbs.length > 0) return false;
  return program === 'npm' ? task !== 'test' : task === 'ci' && /^(?:bun|pnpm|yarn)$/.test(program);
}

/** As it can be typed again. */
function nameOf(
  program: string,
  runner: TaskRunner,
  verbs: readonly string[],
  task: string,
  isOption: boolean,
): string {
  if (isOption) return [program, ...verbs, runner.tasks?.split(' ')[0], task].join(' ');
  if (program === 'npm') return task === 'test' ? 'npm test' : `npm run ${task}`;
  if (program === 'bun' || program === 'mise') return `${program} run ${task}`;
  const needed = /^(?:pnpm|yarn|turbo)$/.test(program) ? verbs.filter((verb) => !verb.startsWith('run')) : verbs;
  return [program, ...needed, task].join(' ');
}
