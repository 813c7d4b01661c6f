import { bindParameters } from '../../lib/shell/powershell/parameters.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';
import { startingPointsOf } from '../../lib/shell/written-files.ts';
import { UNKNOWN } from './expand.ts';

const FIND_ACTION = /^-(?:delete|exec|ok|f?print)/;
const NAME_TESTS = ['-name', '-iname', '-path'];
const ALTERNATIVES = ['-o', '-or', ','];
const NEGATIONS = ['!', '-not'];

/**
 * Stand-ins for what `find` or `Get-ChildItem` comes upon: `src/*.pyc` for `find src -name '*.pyc'`. The last part is
 * `UNKNOWN` where it may be anything. `undefined` for another program.
 */
export function pathsFoundBy(command: SimpleCommand): string[] | undefined {
  const program = programName(command);
  if (program === 'find') {
    const args = command.words.slice(1);
    const folders = startingPointsOf(args).map(({ text }) => text);
    return combined(folders, namesSought(args.map(({ text }) => text)));
  }
  if (program !== 'get-childitem') return undefined;
  const bound = bindParameters(command);
  const textsOf = (parameter: string): string[] | undefined => bound?.get(parameter)?.map(({ text }) => text);
  return combined(textsOf('Path') ?? ['.'], textsOf('Filter') ?? textsOf('Include') ?? [UNKNOWN]);
}

function combined(folders: readonly string[], names: readonly string[]): string[] {
  return folders.flatMap((folder) => names.map((name) => `${folder}/${name}`));
}

/** One name for each alternative among the tests before the first action. */
function namesSought(args: readonly string[]): string[] {
  const action = args.findIndex((arg) => FIND_ACTION.test(arg));
  const tests = action < 0 ? args : args.slice(0, action);
  const goesOn = args.slice(tests.length).some((arg) => ALTERNATIVES.includes(arg));
  const negatesGroup = tests.some((arg, index) => NEGATIONS.includes(arg) && tests[index + 1] === '(');
  if (goesOn || negatesGroup) return [UNKNOWN];
  const names = [UNKNOWN];
  for (const [index, arg] of tests.entries()) {
    const isSought = NAME_TESTS.includes(arg) && !NEGATIONS.includes(tests[index - 1] ?? '');
    if (ALTERNATIVES.includes(arg)) names.push(UNKNOWN);
    else if (isSought && names.at(-1) === UNKNOWN) names.splice(-1, 1, tests[index + 1] ?? UNKNOWN);
  }
  return names;
}
