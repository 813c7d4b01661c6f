import {
  asKitError,
  type ErrorCode,
  EXIT_CODES,
  isNotWritable,
  isSystemError,
  KitError,
  messageOf,
} from '../errors/errors.ts';
import { packageVersion } from '../places/package-files.ts';
import { suggestNearest } from '../text/nearest.ts';
import { commandLine } from '../text/wording.ts';
import { parseInvocation } from './arguments.ts';
import { programHelp, verbHelp } from './help.ts';
import { inform, printJson, printText } from './output.ts';
import type { Outcome, Verb } from './verb.ts';

export interface VerbEntry {
  readonly summary: string;
  /** A word that people type for this verb, and whose spelling is nearer to another. */
  readonly suggestedFor?: string;
  load(): Promise<{ readonly verb: Verb }>;
}

export interface Program {
  readonly name: string;
  readonly summary: string;
  readonly verbs: Readonly<Record<string, VerbEntry>>;
  /** The verb that runs when the first word names none. Without it, no words at all print the help. */
  readonly defaultVerb?: string;
  /** Runs when there are no words at all. Where it gives nothing, the help is printed. */
  whenBare?(): Promise<Outcome | undefined>;
  readonly exitCodes?: Partial<Record<ErrorCode, number>>;
}

/** Runs the verb that the command line names, prints its outcome or its failure, and sets the exit code. */
export async function runProgram(program: Program, words: string[] = process.argv.slice(2)): Promise<void> {
  const json = flagsOf(words).includes('--json');
  try {
    const outcome = await dispatch(program, words);
    if (json && outcome.json !== undefined) printJson(outcome.json);
    else printText(outcome.text ?? '');
    process.exitCode = outcome.exitCode ?? 0;
  } catch (error) {
    process.exitCode = reportFailure(program, error, json);
  }
}

async function dispatch(program: Program, words: string[]): Promise<Outcome> {
  const [first, second] = words.filter((word) => word !== '--json');
  if (first === '--version') return { text: packageVersion(), json: { version: packageVersion() } };
  if (first === 'help' && second !== undefined) return runVerb(program, second, ['--help']);
  if (first === 'help' || isHelpFlag(first)) return { text: await wholeHelp(program) };
  if (first !== undefined && !first.startsWith('-')) {
    const position = words.indexOf(first);
    return runVerb(program, first, [...words.slice(0, position), ...words.slice(position + 1)]);
  }
  if (program.defaultVerb) return runVerb(program, program.defaultVerb, words);
  if (first === undefined)
    return (words.length === 0 && (await program.whenBare?.())) || { text: programHelp(program) };
  const suggestion = suggestNearest(first, ['--help', '--version']);
  throw new KitError('usage', `Expected a verb, but got ${first}.${suggestion} See "${program.name} --help".`);
}

/** The default verb's options are the program's own, as far as its user can tell. */
async function wholeHelp(program: Program): Promise<string> {
  const usual = program.defaultVerb === undefined ? undefined : await runVerb(program, program.defaultVerb, ['--help']);
  return [programHelp(program), usual?.text].filter(Boolean).join('\n\n');
}

async function runVerb(program: Program, name: string, words: string[]): Promise<Outcome> {
  const entry = Object.hasOwn(program.verbs, name) ? program.verbs[name] : undefined;
  if (!entry) {
    const names = Object.keys(program.verbs);
    const meant = names.find((verb) => program.verbs[verb]?.suggestedFor === name);
    const suggestion = suggestNearest(meant ?? name, names);
    throw new KitError('usage', `Unknown verb "${name}".${suggestion} See "${program.name} --help".`);
  }
  const { verb } = await entry.load();
  if (flagsOf(words).some(isHelpFlag)) return { text: verbHelp(`${program.name} ${name}`, verb) };
  return verb.run(parseInvocation(verb, words));
}

function reportFailure(program: Program, error: unknown, json: boolean): number {
  const foreseen = asKitError(error);
  if (json)
    printJson({ ok: false, code: foreseen?.code ?? 'internal', message: messageOf(error), ...foreseen?.details });
  if (!foreseen) {
    inform(`${program.name}: internal error: ${error instanceof Error ? error.stack : String(error)}`);
    return 1;
  }
  inform(`${program.name}: ${foreseen.message}`);
  if (mayBeSandboxed(error)) inform(`To run it outside an agent's sandbox:\n  ${thisCommand()}`);
  return program.exitCodes?.[foreseen.code] ?? EXIT_CODES[foreseen.code];
}

/** No folder could be made, or a verb has named the folder that refused it. */
function mayBeSandboxed(error: unknown): boolean {
  if (error instanceof KitError) return error.code === 'io' && 'folder' in error.details;
  return isNotWritable(error) && isSystemError(error) && /^mkd/.test(error.syscall ?? '');
}

function thisCommand(): string {
  return `cd ${commandLine([process.cwd()])} && ${commandLine(process.argv)}`;
}

/** The words before `--`: the later ones belong to another program. */
function flagsOf(words: string[]): string[] {
  return words.includes('--') ? words.slice(0, words.indexOf('--')) : words;
}

function isHelpFlag(word: string | undefined): boolean {
  return word === '--help' || word === '-h';
}
