// What one shell process remembers as it goes through a command line, and the builtins that change that.
import type { Script, SimpleCommand } from '../../lib/shell/syntax.ts';
import { programName, wordFrom } from '../../lib/shell/words.ts';
import { type Facts, NO_FACTS, UNREACHABLE } from './facts.ts';
import type { Site } from './step.ts';
import { assign, resolveIn, type Variables } from './variables.ts';

export interface ShellState {
  site: Site;
  earlierFolders: readonly string[];
  readonly variables: Variables;
  /** For each variable that holds an exit code, what holds if that is 0, and the fact that the variable was set. */
  readonly exitCodes: Map<string, { readonly ifZero: Facts; readonly isSet: Facts }>;
  readonly functions: Map<string, readonly Script[]>;
  /** What holds if the first command of the last pipeline succeeded. */
  headOfPipe: Facts;
  /** What holds if the shell has left early with status 0. */
  leftWithSuccess: Facts;
}

const MAX_VARIABLES = 200;
const MAX_EARLIER_FOLDERS = 20;

export function newShell(site: Site): ShellState {
  return {
    site,
    earlierFolders: [],
    variables: new Map(),
    exitCodes: new Map(),
    functions: new Map(),
    headOfPipe: NO_FACTS,
    leftWithSuccess: UNREACHABLE,
  };
}

/** A copy, whose changes end with it. */
export function subshellOf(outer: ShellState): ShellState {
  const copy = <Value>(map: Map<string, Value>): Map<string, Value> => new Map(map.size <= MAX_VARIABLES ? map : []);
  const { variables, exitCodes, functions } = outer;
  return {
    ...outer,
    variables: copy(variables),
    exitCodes: copy(exitCodes),
    functions: copy(functions),
    leftWithSuccess: UNREACHABLE,
  };
}

/** Follows `cd` and its kin, and `export`. */
export function applyBuiltin(shell: ShellState, command: SimpleCommand): void {
  const program = programName(command);
  const operands = command.words.slice(1).filter(({ text }) => !/^-\w|^--$/.test(text));
  const [target = '~'] = operands.map(({ text }) => text);
  if (/^(?:popd|pop-location)$/.test(program) || (program === 'cd' && target === '-')) {
    shell.site = { ...shell.site, folder: shell.earlierFolders.at(-1) ?? shell.site.folder };
    shell.earlierFolders = shell.earlierFolders.slice(0, -1);
  } else if (/^(?:cd|pushd|set-location|push-location)$/.test(program)) {
    shell.earlierFolders = [...shell.earlierFolders.slice(-MAX_EARLIER_FOLDERS), shell.site.folder];
    shell.site = { ...shell.site, folder: resolveIn(shell.site.folder, target) };
  } else if (/^(?:export|local|readonly|declare)$/.test(program)) {
    for (const word of operands) {
      const name = /^(\w+)=/.exec(word.text)?.[1];
      if (name === undefined) continue;
      assign(shell.variables, name, wordFrom(word, name.length + 1));
      shell.exitCodes.delete(name);
    }
  }
}
