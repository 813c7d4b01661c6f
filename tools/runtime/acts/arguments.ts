import { hasOption, isAmong, optionValues, type ProgramArguments, splitArguments } from '../../lib/shell/options.ts';
import { type BoundParameters, bindParameters } from '../../lib/shell/powershell/parameters.ts';
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { literalWord, programName, wordFrom } from '../../lib/shell/words.ts';
import { startingPointsOf } from '../../lib/shell/written-files.ts';
import type { ArgumentRule, Policy } from '../policy/policy.ts';

const QUOTED_PATH = /(?<=['"`])[^\s'"`/]{0,80}\/[^\s'"`]{1,400}(?=['"`])/g;
const OPENED_FILE = /(?<=\b(?:open|read\w*|Path)\(['"])[^\s'"]{1,400}(?=['"](?!, ?['"][wa]))/g;
/** A cmdlet's parameters that stand where a program has operands. */
const SUBJECT_PARAMETERS = ['Path', 'Uri', 'Id'];
const MAX_PATHS_IN_CODE = 200;
const OPTION_LISTS = [
  'text_options',
  'value_options',
  'file_options',
  'output_options',
  'pattern_options',
  'folder_options',
  'mount_options',
] as const;

/** A command's arguments, sorted by what the policy knows of its program. */
export interface SortedArguments extends ProgramArguments {
  /** `undefined` for a program that the policy does not describe. */
  readonly kind: ArgumentRule['operands'] | undefined;
  /** Its first operand may be a program that it starts. */
  readonly launches: boolean;
  /** Folders that it moves to first, as with `git -C`. */
  readonly folders: readonly Word[];
  /** The command as it would be written in that folder. */
  readonly command: SimpleCommand;
  readonly reads: readonly Word[];
  readonly outputs: readonly Word[];
  readonly mentions: readonly Word[];
  readonly mounts: readonly Word[];
  /** The files that its inline code opens. */
  readonly opened: readonly Word[];
  /** The arguments that are command lines. */
  readonly lines: readonly Word[];
}

export function sortArguments(command: SimpleCommand, policy: Policy): SortedArguments {
  const name = programName(command).replace(/^(python|pypy)[\d.]+$/, '$1');
  const rule = policy.program_arguments.find(({ programs }) => isAmong(name, programs));
  const valued = OPTION_LISTS.map((list) => rule?.[list]).join(' ');
  const { file_options = '', output_options = '', folder_options = '', mount_options = '' } = rule ?? {};
  const args = command.words.slice(1);
  const bound = bindParameters(command);
  const split = bound ? asArguments(bound) : splitArguments(args, { valued });
  const leading = splitArguments(args, { valued, leadingOnly: true });
  const kind = hasOption(split, rule?.listing_options ?? '') ? 'listed' : rule?.operands;
  const files = name === 'find' ? startingPointsOf(args) : fileOperands(split, rule);
  return {
    ...split,
    kind,
    launches: rule?.launches ?? kind === 'code',
    folders: optionValues(leading, folder_options),
    command: folder_options ? { ...command, words: [...command.words.slice(0, 1), ...leading.operands] } : command,
    reads: [...files, ...optionValues(split, file_options)].map(withoutFileMarker),
    outputs: optionValues(split, output_options).filter(({ text }) => !text.startsWith('/dev/')),
    mentions: [...mentionedWords(split, rule), ...(kind === 'code' ? inCode(command, QUOTED_PATH) : [])],
    mounts: optionValues(split, mount_options),
    opened: kind === 'code' ? inCode(command, OPENED_FILE) : [],
    lines: kind === 'commands' ? args.filter(({ text }) => /^[^-].* /s.test(text)) : [],
  };
}

function asArguments(bound: BoundParameters): ProgramArguments {
  const named = [...bound].filter(([name]) => !SUBJECT_PARAMETERS.includes(name));
  return {
    operands: SUBJECT_PARAMETERS.flatMap((name) => bound.get(name) ?? []),
    options: named.flatMap(([name, values]) =>
      (values.length > 0 ? values : [undefined]).map((value) => ({ name: `-${name}`, value })),
    ),
  };
}

function fileOperands(split: ProgramArguments, rule: ArgumentRule | undefined): readonly Word[] {
  if (rule?.operands === 'files' || rule?.operands === 'listed') return split.operands;
  if (rule?.operands !== 'pattern_then_files') return [];
  return split.operands.filter(({ text }) => text !== '').slice(hasOption(split, rule.pattern_options ?? '') ? 0 : 1);
}

function mentionedWords({ options, operands }: ProgramArguments, rule: ArgumentRule | undefined): Word[] {
  if (rule && !['names', 'code', 'commands'].includes(rule.operands)) return [];
  const values = options.flatMap(({ name, value }) => (value && !isAmong(name, rule?.text_options) ? [value] : []));
  return [...operands, ...values].filter(({ text }) => !text.includes('\n')).map(withoutFileMarker);
}

/** The path in `@file`, `if=file`, `field=@file`, `file://file` or a mount's `file:/inside`. */
function withoutFileMarker(word: Word): Word {
  const marker = /^(?:\w+=)?@|^\w+=(?=[~/])|^file:\/\//.exec(word.text)?.[0];
  if (marker !== undefined) return wordFrom(word, marker.length);
  const mounted = /^[~/][^:]*(?=:\/)/.exec(word.text)?.[0];
  return mounted === undefined ? word : literalWord(mounted);
}

/** Quoted text that looks like a path. Code can spell one in endless other ways; this catches the plain one. */
function inCode({ words, redirects }: SimpleCommand, pattern: RegExp): Word[] {
  const code = [...words.slice(1), fedText(redirects)].map((word) => word?.text ?? '').join('\n');
  return [...new Set(code.match(pattern))].slice(0, MAX_PATHS_IN_CODE).map(literalWord);
}
