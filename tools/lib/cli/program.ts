import { type ErrorCode, KitError } from '../errors/errors.ts';
import { lockNotices } from '../files/lock-notices.ts';
import { packageVersion } from '../places/package-files.ts';
import { redactingFor } from '../redaction/scope.ts';
import { suggestNearest } from '../text/nearest.ts';
import { parseArguments } from './arguments.ts';
import { programHelp, verbHelp } from './help.ts';
import { type CommandContext, report } from './report.ts';
import { findRoute, findVerb, flagsOf, type Route } from './route.ts';
import { suggestVerb } from './suggest-verb.ts';
import type { Context, Outcome, Verb } from './verb.ts';

export interface VerbEntry {
  readonly summary: string;
  /** It changes nothing, whatever its options. Filling a cache that can be deleted is no change. */
  readonly readsOnly: boolean;
  /** Only the kit itself calls it, so help and suggestions leave it out. */
  readonly hidden?: boolean;
  /** A word that people type for this verb, and whose spelling is nearer to another. */
  readonly suggestedFor?: string;
  /** It calls `redactingFor` itself, where it has to. That slows every promise, and most of its runs redact nothing. */
  readonly redactsLate?: boolean;
  load(): Promise<{ readonly verb: Verb }>;
}

/** Another program, reached through this one. It keeps its own exit codes. */
export interface Subcommand {
  readonly summary: string;
  /** It stands for that program's verb of the same name, and not for the whole program. */
  readonly isVerb?: boolean;
  load(): Promise<Program>;
}

export interface Program {
  readonly name: string;
  /** Its executable is `tools/<script>.ts`, built as `dist/<script>.cjs`. */
  readonly script: string;
  readonly summary: string;
  readonly verbs: Readonly<Record<string, VerbEntry>>;
  readonly subcommands?: Readonly<Record<string, Subcommand>>;
  /** The help's headings, each with its verbs and subcommands. */
  readonly groups?: Readonly<Record<string, readonly string[]>>;
  /** The verb that runs when the first word names none. Without it, no words at all print the help. */
  readonly defaultVerb?: string;
  /** Runs when there are no words at all. Where it gives nothing, the help is printed. */
  whenBare?(context: Context): Promise<Outcome | undefined>;
  readonly exitCodes?: Partial<Record<ErrorCode, number>>;
}

/** Runs the verb that the words name, prints its outcome or its failure, and gives the exit code. */
export async function runCommandLine(program: Program, words: string[], context: CommandContext): Promise<number> {
  const route = await findRoute(program, words);
  const run = (): Promise<Outcome> => dispatch(route, context);
  return report(route.program, context, flagsOf(words).includes('--json'), () =>
    route.program.verbs[route.verb ?? '']?.redactsLate ? run() : redactingFor(context.surroundings, run),
  );
}

export async function loadVerb(program: Program, name: string): Promise<Verb> {
  const verb = await findVerb(program, name);
  if (verb) return verb;
  throw new KitError(
    'usage',
    `Unknown verb "${name}".${await suggestVerb(program, name)} See "${program.name} --help".`,
  );
}

async function dispatch({ program, verb, words }: Route, context: Context): Promise<Outcome> {
  if (verb !== undefined) return runVerb(program, verb, words, context);
  const first = words.find((word) => word !== '--json');
  if (first === '--version') return { text: packageVersion(), json: { version: packageVersion() } };
  if (isHelpFlag(first)) return { text: await wholeHelp(program, context) };
  if (program.defaultVerb) return runVerb(program, program.defaultVerb, words, context);
  if (first === undefined)
    return (words.length === 0 && (await program.whenBare?.(context))) || { text: programHelp(program) };
  const suggestion = suggestNearest(first, ['--help', '--version']);
  throw new KitError('usage', `Expected a verb, but got ${first}.${suggestion} See "${program.name} --help".`);
}

/** The default verb's options are the program's own, as far as its user can tell. */
async function wholeHelp(program: Program, context: Context): Promise<string> {
  const usual =
    program.defaultVerb === undefined ? undefined : await runVerb(program, program.defaultVerb, ['--help'], context);
  return [programHelp(program), usual?.text].filter(Boolean).join('\n\n');
}

async function runVerb(program: Program, name: string, words: string[], context: Context): Promise<Outcome> {
  const verb = await loadVerb(program, name);
  // `handoff install` needs no second `install`.
  const command = program.name.endsWith(` ${name}`) ? program.name : `${program.name} ${name}`;
  if (flagsOf(words).some(isHelpFlag)) return { text: verbHelp(command, verb) };
  if (context.ownProcess) lockNotices.name = command;
  return verb.run({ ...context, ...parseArguments(verb, words) });
}

function isHelpFlag(word: string | undefined): boolean {
  return word === '--help' || word === '-h';
}
