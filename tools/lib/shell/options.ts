import type { Word } from './syntax.ts';
import { wordFrom } from './words.ts';

export interface ProgramOption {
  /** `-f` or `--force`; a cluster such as `-rf` gives one option a letter. */
  readonly name: string;
  readonly value: Word | undefined;
}

export interface ProgramArguments {
  readonly options: readonly ProgramOption[];
  readonly operands: readonly Word[];
}

export interface OptionSyntax {
  /** The options that take a value, separated by spaces. */
  readonly valued?: string;
  /** Those whose value counts only when it is attached, as in `sed -i.bak`. */
  readonly attached?: string;
  /** Options end at the first operand, as they do for a program that runs another. */
  readonly leadingOnly?: boolean;
}

/** Sorts another program's arguments into options and operands by the usual conventions. It refuses nothing. */
export function splitArguments(args: readonly Word[], syntax: OptionSyntax = {}): ProgramArguments {
  const options: ProgramOption[] = [];
  const operands: Word[] = [];
  let optionsEnded = false;
  let wantsValue: string | undefined;
  for (const word of args) {
    if (wantsValue !== undefined) {
      options.push({ name: wantsValue, value: word });
      wantsValue = undefined;
    } else if (optionsEnded || !word.text.startsWith('-') || word.text === '-') {
      operands.push(word);
      optionsEnded ||= syntax.leadingOnly === true;
    } else if (word.text === '--') {
      optionsEnded = true;
    } else {
      wantsValue = word.text.startsWith('--') ? addLong(word, syntax, options) : addCluster(word, syntax, options);
    }
  }
  return { options, operands };
}

/** `names` are separated by spaces. */
export function hasOption({ options }: ProgramArguments, names: string): boolean {
  return options.some(({ name }) => isAmong(name, names));
}

export function optionValues({ options }: ProgramArguments, names: string): Word[] {
  return options.flatMap(({ name, value }) => (value && isAmong(name, names) ? [value] : []));
}

/** Returns the option's name if its value is the next word. So does `addCluster`. */
function addLong(word: Word, { valued }: OptionSyntax, options: ProgramOption[]): string | undefined {
  const equals = word.text.indexOf('=');
  if (equals >= 0) options.push({ name: word.text.slice(0, equals), value: wordFrom(word, equals + 1) });
  else if (isAmong(word.text, valued)) return word.text;
  else options.push({ name: word.text, value: undefined });
  return undefined;
}

function addCluster(word: Word, { valued, attached }: OptionSyntax, options: ProgramOption[]): string | undefined {
  if (isAmong(word.text, valued)) return word.text;
  for (let index = 1; index < word.text.length; index++) {
    const name = `-${word.text[index]}`;
    const isLast = index === word.text.length - 1;
    if (isLast && isAmong(name, valued)) return name;
    const takesRest = !isLast && (isAmong(name, valued) || isAmong(name, attached));
    options.push({ name, value: takesRest ? wordFrom(word, index + 1) : undefined });
    if (takesRest) break;
  }
  return undefined;
}

/** `names` are separated by spaces. */
export function isAmong(name: string, names = ''): boolean {
  return name !== '' && !name.includes(' ') && ` ${names} `.includes(` ${name} `);
}
