import type { SimpleCommand, Word, WordPart } from '../syntax.ts';
import { programName, wordFrom, wordOf } from '../words.ts';
import { CMDLETS, type CmdletSyntax, COMMON_PARAMETERS } from './cmdlets.ts';

const PARAMETER = /^-([A-Za-z]\w*)(:|$)/;

/** By a parameter's full name. A list gives a word an item, and a switch gives none. */
export type BoundParameters = ReadonlyMap<string, readonly Word[]>;

interface Parameter {
  readonly name: string;
  readonly spellings: readonly string[];
  readonly takesValue: boolean;
}

/**
 * Binds a cmdlet's arguments, whether they are named, abbreviated or positional: `Last` is `5` for `select -l 5`.
 * `undefined` for a command that is not in the table of cmdlets.
 */
export function bindParameters(command: SimpleCommand): BoundParameters | undefined {
  const syntax = CMDLETS.get(programName(command));
  if (!syntax) return undefined;
  const known = [syntax, COMMON_PARAMETERS].flatMap(parametersOf);
  const { bound, unnamed } = bindNamed(command.words.slice(1), known);
  const open = listed(syntax.positional, true).filter(({ name }) => !bound.has(name));
  for (const [index, { name }] of open.slice(0, unnamed.length).entries()) {
    // The last takes all that are left: outside Windows, `rm a b` is the program, and removes both.
    const words = unnamed.slice(index, index === open.length - 1 ? undefined : index + 1);
    bound.set(name, words.flatMap(itemsOf));
  }
  return bound;
}

function bindNamed(
  args: readonly Word[],
  known: readonly Parameter[],
): { bound: Map<string, Word[]>; unnamed: Word[] } {
  const bound = new Map<string, Word[]>();
  const unnamed: Word[] = [];
  const remaining = args.values();
  for (const word of remaining) {
    const [written, name] = (word.parts[0]?.quoted ? null : PARAMETER.exec(word.text)) ?? [];
    if (written === undefined || name === undefined) {
      unnamed.push(word);
      continue;
    }
    const parameter = findParameter(known, name);
    const attached = wordFrom(word, written.length);
    if (parameter.takesValue) {
      const value = attached.text === '' ? remaining.next().value : attached;
      if (value) bound.set(parameter.name, itemsOf(value));
    } else if (attached.text.toLowerCase() !== '$false') {
      bound.set(parameter.name, []);
    }
  }
  return { bound, unnamed };
}

function parametersOf({ positional, valued, switches }: CmdletSyntax): Parameter[] {
  return [...listed(switches, false), ...listed(positional, true), ...listed(valued, true)];
}

function listed(names: string | undefined, takesValue: boolean): Parameter[] {
  return (names?.split(' ') ?? []).map((entry) => ({
    name: entry.replace(/\|.*/, ''),
    spellings: entry.toLowerCase().split('|'),
    takesValue,
  }));
}

/** One that is not known is taken for a switch. */
function findParameter(known: readonly Parameter[], written: string): Parameter {
  const start = written.toLowerCase();
  const exact = known.find(({ spellings }) => spellings.includes(start));
  const abbreviated = known.find(({ name }) => name.toLowerCase().startsWith(start));
  const byOtherName = known.find(({ spellings }) => spellings.some((spelling) => spelling.startsWith(start)));
  return exact ?? abbreviated ?? byOtherName ?? { name: written, spellings: [], takesValue: false };
}

/** The items of a list such as `a, b`. */
export function itemsOf({ parts }: Word): Word[] {
  const items: WordPart[][] = [[]];
  for (const part of parts) {
    if (part.text === ',' && !part.quoted) items.push([]);
    else items.at(-1)?.push(part);
  }
  return items.map(wordOf);
}
