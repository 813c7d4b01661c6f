// The programs that people pipe a check into, and which lines each lets through.
import { hasOption, optionValues, splitArguments } from '../../lib/shell/options.ts';
import { type BoundParameters, bindParameters } from '../../lib/shell/powershell/parameters.ts';
import type { SimpleCommand } from '../../lib/shell/syntax.ts';
import { programName } from '../../lib/shell/words.ts';

export type Filter =
  | { readonly keeps: 'first' | 'last'; readonly lines: number }
  | { readonly keeps: 'matching' | 'others'; readonly patterns: readonly string[]; readonly ignoresCase: boolean }
  | { readonly keeps: 'unknown' };

export const OPAQUE: Filter = { keeps: 'unknown' };

const DEFAULT_LINES = 10;
const KEEPS_EVERY_LINE = /^(?:cat|tee|nl|less|more|ts|xcpretty|strip-ansi|tee-object|out-string|out-host)$/;
const REMOVES_COLOUR = /^s.\\(?:x1b|033|e)\\?\[/i;
const GREP_SYNTAX = { valued: '-e --regexp -A -B -C -m --max-count -f -g --glob -t --type' };

/** `undefined` for a program that lets every line through. */
export function filterOf(command: SimpleCommand): Filter | undefined {
  const program = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  if (program === 'head' || program === 'tail') return oneEnd(program === 'head' ? 'first' : 'last', args);
  if (/^(?:[ef]?grep|rg)$/.test(program)) return grep(command);
  if (program === 'select-string') return selectString(bindParameters(command) ?? new Map());
  if (program === 'select-object' || program === 'get-content')
    return selectedLines(bindParameters(command) ?? new Map());
  if (program === 'sed') return sed(args);
  return KEEPS_EVERY_LINE.test(program) ? undefined : OPAQUE;
}

function oneEnd(keeps: 'first' | 'last', args: readonly string[]): Filter {
  const options = ` ${args.join(' ')} `;
  const [, sign, lines] = / (?:-n ?|--lines[= ]|-)([-+]?)(\d+) /.exec(options) ?? [];
  if (/ -c/.test(options) || sign) return keeps === 'last' ? { keeps, lines: 1 } : OPAQUE;
  return { keeps, lines: Number(lines ?? DEFAULT_LINES) };
}

function selectedLines(parameters: BoundParameters): Filter | undefined {
  const amountOf = (...names: string[]): number =>
    Number(names.map((name) => parameters.get(name)?.[0]?.text).find(Boolean));
  if (amountOf('First', 'TotalCount') > 0) return { keeps: 'first', lines: amountOf('First', 'TotalCount') };
  if (amountOf('Last', 'Tail') > 0) return { keeps: 'last', lines: amountOf('Last', 'Tail') };
  return parameters.has('Path') ? undefined : OPAQUE;
}

function grep({ words }: SimpleCommand): Filter {
  const args = splitArguments(words.slice(1), GREP_SYNTAX);
  if (hasOption(args, '-c --count -o --only-matching -q -l -m --max-count -f -x')) return OPAQUE;
  const named = optionValues(args, '-e --regexp');
  const patterns = (named.length > 0 ? named : args.operands.slice(0, 1)).map(({ text }) => text);
  const keeps = hasOption(args, '-v --invert-match') ? 'others' : 'matching';
  return { keeps, patterns, ignoresCase: hasOption(args, '-i --ignore-case') };
}

function selectString(parameters: BoundParameters): Filter {
  const patterns = (parameters.get('Pattern') ?? []).map(({ text }) => text);
  const keeps = parameters.has('NotMatch') ? 'others' : 'matching';
  return { keeps, patterns, ignoresCase: !parameters.has('CaseSensitive') };
}

function sed(args: readonly string[]): Filter | undefined {
  if (args.some((arg) => REMOVES_COLOUR.test(arg)) && !args.includes('-n')) return undefined;
  const lines = /^-n 1,(\d+)p(?: |$)/.exec(args.join(' '))?.[1];
  return lines === undefined ? OPAQUE : { keeps: 'first', lines: Number(lines) };
}
