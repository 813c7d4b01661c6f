// Finds the verb in a command line, through subcommands and past the options that stand before it.
import { areOptionsOf } from './arguments.ts';
import type { Program } from './program.ts';

export interface Route {
  /** Named as it was reached, such as `handoff review`. */
  readonly program: Program;
  /** The word that stands where a verb should. It may name none. */
  readonly verb: string | undefined;
  /** All the other words. */
  readonly words: string[];
}

export async function findRoute(program: Program, words: string[]): Promise<Route> {
  const [first, ...later] = words.filter((word) => word !== '--json');
  if (first === undefined || first === '--version') return { program, verb: undefined, words };
  if (first === 'help') return findRoute(program, [...later, '--help']);
  if (!first.startsWith('-')) return enter(program, words, words.indexOf(first));

  // In `--project build list`, only the verb's own options tell that `build` is a value.
  let misfit: Route | undefined;
  for (const [position, word] of flagsOf(words).entries()) {
    if (!Object.hasOwn({ ...program.verbs, ...program.subcommands }, word)) continue;
    const route = await enter(program, words, position);
    if (await takesOptions(route, words.slice(0, position))) return route;
    misfit ??= route;
  }
  return misfit && !program.defaultVerb ? misfit : { program, verb: undefined, words };
}

/** The words before `--`: the later ones belong to another program. */
export function flagsOf(words: string[]): string[] {
  return words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
}

async function enter(program: Program, words: string[], position: number): Promise<Route> {
  const name = words[position] ?? '';
  const others = words.filter((_, index) => index !== position);
  const { subcommands = {} } = program;
  const subcommand = Object.hasOwn(subcommands, name) ? subcommands[name] : undefined;
  if (!subcommand) return { program, verb: name, words: others };
  const loaded = await subcommand.load();
  if (subcommand.isVerb) return { program: { ...loaded, name: program.name }, verb: name, words: others };
  return findRoute({ ...loaded, name: `${program.name} ${name}` }, others);
}

async function takesOptions({ program, verb = program.defaultVerb }: Route, words: string[]): Promise<boolean> {
  const entry = verb !== undefined && Object.hasOwn(program.verbs, verb) ? program.verbs[verb] : undefined;
  return areOptionsOf(entry ? (await entry.load()).verb.options : {}, words);
}
