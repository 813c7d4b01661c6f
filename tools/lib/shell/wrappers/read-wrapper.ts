import type { Circumstances, Inner } from '../inner.ts';
import { hasOption, isAmong, optionValues, type ProgramArguments, splitArguments } from '../options.ts';
import type { Assignment, SimpleCommand, Word } from '../syntax.ts';
import { joinWords, programName, wordFrom } from '../words.ts';
import { WRAPPERS } from '../wrappers.ts';
import type { WrapperSyntax, Wrappers } from './wrapper-syntax.ts';

const ASSIGNMENT_OR_DASHES = /^(?:--?$|[A-Za-z_]\w*=)/;

/** The arguments of a wrapper, or of one of its subcommands. */
interface Level {
  readonly syntax: WrapperSyntax;
  readonly own: ProgramArguments;
  /** The next subcommand, or the command. */
  readonly rest: readonly Word[];
}

/** What a program in the table of wrappers would run. */
export function readWrapper(command: SimpleCommand): Inner | undefined {
  const name = programName(command);
  let syntax = entryOf(WRAPPERS, name);
  let args: readonly Word[] = command.words.slice(1);
  let circumstances: Circumstances = {};
  while (syntax) {
    const level = readLevel(syntax, args);
    if (hasOption(level.own, syntax.inert ?? '')) return undefined;
    circumstances = { ...circumstances, ...circumstancesOf(level) };
    const verb = level.rest[0]?.text ?? '';
    const subcommand = entryOf(syntax.subcommands ?? {}, verb);
    if (!subcommand && takesAsCommand(syntax, verb)) {
      const inner = scriptOf(level, name) ?? commandOf(level, command);
      return inner && { ...circumstances, ...inner };
    }
    syntax = subcommand;
    args = level.rest.slice(1);
  }
  return undefined;
}

function entryOf(table: Wrappers, name: string): WrapperSyntax | undefined {
  return Object.hasOwn(table, name) ? table[name] : undefined;
}

function takesAsCommand({ subcommands, ownVerbs }: WrapperSyntax, verb: string): boolean {
  return ownVerbs === undefined ? subcommands === undefined : !isAmong(verb, ownVerbs);
}

function readLevel(syntax: WrapperSyntax, args: readonly Word[]): Level {
  const { attached, commandAfter, operandLike } = syntax;
  const valued = [syntax.valued, syntax.folder, syntax.script, syntax.workspace, syntax.entrypoint].join(' ');
  if (commandAfter) {
    const marker = args.findIndex(({ text }) => isAmong(text, commandAfter));
    const end = marker < 0 ? args.length : marker;
    return { syntax, own: splitArguments(args.slice(0, end), { valued }), rest: args.slice(end + 1) };
  }
  const leading = { valued, attached, leadingOnly: true };
  const { options, operands } = splitArguments(args, leading);
  const [operand, ...others] = operands;
  if (!syntax.operand || !operand || operandLike?.test(operand.text) === false) {
    return { syntax, own: { options, operands: [] }, rest: operands };
  }
  const later = syntax.optionsAfterOperand ? splitArguments(others, leading) : { options: [], operands: others };
  return { syntax, own: { options: [...options, ...later.options], operands: [operand] }, rest: later.operands };
}

function circumstancesOf({ syntax, own }: Level): Circumstances {
  const folder = optionValues(own, syntax.folder ?? '').at(-1);
  const packages = syntax.operand === 'workspace' ? own.operands : optionValues(own, syntax.workspace ?? '');
  const placeName = syntax.operand === 'place' ? (own.operands[0]?.text ?? '') : '';
  return {
    ...(folder && { folder }),
    ...(syntax.place && { place: `${syntax.place} ${placeName}`.trim() }),
    ...(packages.length > 0 && { workspace: packages.map(({ text }) => text).join(',') }),
    ...(hasOption(own, syntax.detach ?? '') && { detached: true }),
    ...(syntax.runsTasks && { mayBeTask: true }),
    ...(syntax.loadsFiles && { loads: [...own.operands, ...own.options.flatMap(({ value }) => value ?? [])] }),
  };
}

function scriptOf({ syntax, own, rest }: Level, program: string): Inner | undefined {
  const given = optionValues(own, syntax.script ?? '');
  const words = syntax.joins || given.length > 0 ? [...given, ...rest] : [];
  if (words.length === 0) return undefined;
  return {
    type: 'script',
    source: joinWords(words),
    ...(program !== 'eval' && { newShell: true }),
    ...(syntax.returnsStatus && !hasOption(own, syntax.returnsStatus) && { hidesStatus: true }),
  };
}

function commandOf({ syntax, own, rest }: Level, outer: SimpleCommand): Inner | undefined {
  const entrypoint = optionValues(own, syntax.entrypoint ?? '').filter(({ text }) => text !== '');
  const given = [...entrypoint, ...rest];
  const start = given.findIndex(({ text }) => !ASSIGNMENT_OR_DASHES.test(text));
  // In `docker run image --flag`, the option is for a program that only the image knows.
  if (start < 0 || (syntax.place && given[start]?.text.startsWith('-'))) return undefined;
  const inherited = syntax.place ? [] : outer.assignments;
  const assignments = [...inherited, ...given.slice(0, start).flatMap(asAssignment)];
  const redirects = outer.redirects.filter(({ operator }) => !syntax.place || operator.startsWith('<<'));
  return { type: 'command', command: { type: 'simple', assignments, words: given.slice(start), redirects } };
}

function asAssignment(word: Word): Assignment[] {
  const equals = word.text.indexOf('=');
  return equals < 0 ? [] : [{ name: word.text.slice(0, equals), value: wordFrom(word, equals + 1) }];
}
