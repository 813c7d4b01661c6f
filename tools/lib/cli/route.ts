// Finds the verb in a command line, through subcommands and past the options that stand before it.
import { areOptionsOf, lacksLastValue } from './arguments.ts';
import type { Program } from './program.ts';
import type { OptionSpecs, Verb } from './verb.ts';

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

  // In `--project build search`, only the verb's own options tell that `build` is a value.
  let misfit: Route | undefined;
  for (const [position, word] of flagsOf(words).entries()) {
    if (!Object.hasOwn({ ...program.verbs, ...program.subcommands }, word)) continue;
    const route = await enter(program, words, position);
    const [options, before] = [await optionsOf(route), words.slice(0, position)];
    // The word is the value of the option before it. Taken for the verb, it would leave that option to swallow the next
    // word.
    if (lacksLastValue(options, before)) continue;
    if (areOptionsOf(options, before)) return route;
    misfit ??= route;
  }
  return misfit && !program.defaultVerb ? misfit : { program, verb: undefined, words };
}

export async function findVerb({ verbs }: Program, name: string): Promise<Verb | undefined> {
  return Object.hasOwn(verbs, name) ? (await verbs[name]?.load())?.verb : undefined;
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

async function optionsOf({ program, verb = program.defaultVerb }: Route): Promise<OptionSpecs> {
  return verb === undefined ? {} : ((await findVerb(program, verb))?.options ?? {});
}
