import { hasOption, isAmong, optionValues, type ProgramArguments, splitArguments } from '../../lib/shell/options.ts';
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { literalWord, programName, wordFrom } from '../../lib/shell/words.ts';
import { startingPointsOf } from '../../lib/shell/written-files.ts';
import type { ArgumentRule, Policy } from '../policy/policy.ts';

const QUOTED_PATH = /(?<=['"`])[^\s'"`/]{0,80}\/[^\s'"`]{1,400}(?=['"`])/g;
const MAX_PATHS_IN_CODE = 200;
const OPTION_LISTS = [
  'text_options',
  'value_options',
  'file_options',
  'output_options',
  'pattern_options',
  'folder_options',
] as const;

/** A command's arguments, sorted by what the policy knows of its program. */
export interface SortedArguments extends ProgramArguments {
  /** `undefined` for a program that the policy does not describe. */
  readonly kind: ArgumentRule['operands'] | undefined;
  /** Folders that it moves to first, as with `git -C`. */
  readonly folders: readonly Word[];
  /** The command as it would be written in that folder. */
  readonly command: SimpleCommand;
  readonly reads: readonly Word[];
  readonly outputs: readonly Word[];
  readonly mentions: readonly Word[];
}

export function sortArguments(command: SimpleCommand, policy: Policy): SortedArguments {
  const name = programName(command);
  const rule = policy.program_arguments.find(({ programs }) => isAmong(name, programs));
  const valued = OPTION_LISTS.map((list) => rule?.[list]).join(' ');
  const { file_options = '', output_options = '', folder_options = '' } = rule ?? {};
  const args = command.words.slice(1);
  const split = splitArguments(args, { valued });
  const leading = splitArguments(args, { valued, leadingOnly: true });
  const kind = rule?.operands;
  const files = name === 'find' ? startingPointsOf(args) : fileOperands(split, rule);
  return {
    ...split,
    kind,
    folders: optionValues(leading, folder_options),
    command: folder_options ? { ...command, words: [...command.words.slice(0, 1), ...leading.operands] } : command,
    reads: [...files, ...optionValues(split, file_options)].map(withoutFileMarker),
    outputs: optionValues(split, output_options).filter(({ text }) => !text.startsWith('/dev/')),
    mentions: [...mentionedWords(split, rule), ...(kind === 'code' ? pathsInCode(command) : [])],
  };
}

function fileOperands(split: ProgramArguments, rule: ArgumentRule | undefined): readonly Word[] {
  if (rule?.operands === 'files') return split.operands;
  if (rule?.operands !== 'pattern_then_files') return [];
  return split.operands.filter(({ text }) => text !== '').slice(hasOption(split, rule.pattern_options ?? '') ? 0 : 1);
}

function mentionedWords({ options, operands }: ProgramArguments, rule: ArgumentRule | undefined): Word[] {
  if (rule && rule.operands !== 'names' && rule.operands !== 'code') return [];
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
function pathsInCode({ words, redirects }: SimpleCommand): Word[] {
  const code = [...words.slice(1), fedText(redirects)].map((word) => word?.text ?? '').join('\n');
  return [...new Set(code.match(QUOTED_PATH))].slice(0, MAX_PATHS_IN_CODE).map(literalWord);
}
