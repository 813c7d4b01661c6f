// Which commands show how this project is built, tested and run.
import { ellipsize } from '../../lib/text/budget.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { CheckedLine } from '../checks/judge-line.ts';
import { TASK_RUNNER_NAMES } from '../checks/task-runners.ts';
import { holds } from '../shell/facts.ts';
import type { LineStep } from '../shell/line.ts';
import { isScratch } from '../shell/scratch-paths.ts';

const MAX_COMMAND_LENGTH = 200;
const MAX_ARGUMENT_LENGTH = 100;
const OPENING_LENGTH = 300;
/** Their second word is a group of verbs, as in `gh pr view` and `mise run fmt`. */
const TWO_WORD_VERBS = /^(?:gh|glab|docker|npm|pnpm|yarn|bun|mise)$/;
const RUNS_THE_PROJECT =
  /^(?:\.{0,2}[\w.-]*\/|(?:docker|dotnet|go|kubectl|php|python[\d.]*|ruby|tsx|uv|biome|prettier|ruff)$)/;
const FORGE = /^(?:gh|glab) /;
/** Of a forge's commands only those are worth repeating that show the work's request, its review or its CI. */
const ASKS_THE_FORGE =
  /^\w+ (?:(?:pr|mr|issue|run|ci) (?:view|diff|checks|status|watch|list)|api \S*\/(?:pulls|actions)\/|api graphql)/;
const SENDS_DATA = /(?:-X|--method|-[fF]) (?!.*query=\s*(?:query|\{))/;
const INLINE_SCRIPT = /^(?:python[\d.]*|node|bun|ruby)(?:$| -(?!m ))/;
const WENT_WRONG = /not found|unknown|usage:|error/i;

export interface WayOfWorking {
  /** The program and its verb. */
  readonly action: string;
  readonly command: string;
  readonly isCheck: boolean;
}

export interface EndedCommand {
  readonly command: string;
  readonly exitCode: number | undefined;
  readonly output: string;
  /** Whether the checks in it passed. */
  readonly hasPassed: boolean;
}

/** For a line that did not fail as a whole. */
export function waysOfWorking(
  line: CheckedLine,
  { command, exitCode, output, hasPassed }: EndedCommand,
): WayOfWorking[] {
  const checking = new Set(line.checks.map(({ step }) => step));
  const hasWorked = ({ fact }: LineStep): boolean =>
    (exitCode === 0 && holds(line.onSuccess, fact)) || !WENT_WRONG.test(output.slice(0, OPENING_LENGTH));
  return line.steps
    .filter((step) => (checking.has(step) ? hasPassed : runsTheProject(step) && hasWorked(step)))
    .map((step) => ({ action: actionOf(step), command: typed(command, step), isCheck: checking.has(step) }));
}

function runsTheProject({ role, site, words }: LineStep): boolean {
  const [program = '', first = ''] = words;
  if (role === 'looks' || role === 'helps' || [site.folder, program, first].some(isScratch)) return false;
  const isOfTheProject = RUNS_THE_PROJECT.test(program) || TASK_RUNNER_NAMES.includes(program);
  const text = words.join(' ');
  if (FORGE.test(text)) return ASKS_THE_FORGE.test(text) && !SENDS_DATA.test(text);
  return isOfTheProject && first.length <= MAX_ARGUMENT_LENGTH && !INLINE_SCRIPT.test(text);
}

function actionOf({ words: [program = '', ...args] }: LineStep): string {
  const verbs = args.filter((arg) => /^[a-z][\w:.-]*$/.test(arg));
  return [program, ...verbs.slice(0, TWO_WORD_VERBS.test(program) ? 2 : 1)].join(' ');
}

/** The whole line where it is short, since its variables and wrappers are part of how it is run. */
function typed(command: string, { words, site }: LineStep): string {
  if (command.length <= MAX_COMMAND_LENGTH && !command.includes('\n')) return command;
  const short = words.map((word) => (word.length > MAX_ARGUMENT_LENGTH || word.includes('\n') ? '…' : word));
  const folder = site.folder === '.' || site.place !== undefined ? '' : `cd ${site.folder} && `;
  return ellipsize(`${folder}${commandLine(short, 'linux')}`, MAX_COMMAND_LENGTH);
}
