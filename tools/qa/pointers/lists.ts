// Lists of parameters and of arguments look alike in all the languages that are read: items with commas, in brackets.
import { codeOnly } from '../languages/names/code-only.ts';

/** A longer signature or call is not read. */
const MAX_LIST = { lines: 60, characters: 8_000 };
const TYPE_ARGUMENTS = /(?<=\w|::)<(?:[^<>]|=>)*(?<![=-])>/g;
/** The commas between a closure's parameters do not separate the list's items. */
const CLOSURE_PARAMETERS = /\blambda\b[^:]*:|(?<=^|,)\s*(?:move )?\|[^|]*\|/g;

/** Between a name and its list. */
export const GENERICS = String.raw`(?:<[^()]*?>|\[[^()]*?\])?`;

export interface List {
  /** The code of its first line before the name, such as `export async function ` or `const sum = await `. */
  readonly lead: string;
  /** Between the name and the list, such as ` = async `. */
  readonly link: string;
  /** With nothing left inside brackets and strings. */
  readonly items: readonly string[];
  /** The code after the list, up to the end of its line. */
  readonly tail: string;
  readonly lastLine: number;
}

/** The list that follows each match of `name` on a line. `name` has the global flag, and a match ends before a `(`. */
export function listsAt(file: string, lines: readonly string[], line: number, name: RegExp): List[] {
  const written = lines.slice(line - 1, line - 1 + MAX_LIST.lines).join('\n');
  const code = codeOnly(file, written.slice(0, MAX_LIST.characters));
  const firstLineLength = lines[line - 1]?.length ?? 0;
  return [...code.matchAll(name)].flatMap(({ 0: match, 1: link = '', index }) => {
    const start = index + match.length + 1;
    const list = index < firstLineLength ? outerLevel(code, start) : undefined;
    if (!list) return [];
    const [tail = ''] = code.slice(list.end + 1).split('\n', 1);
    const lastLine = line + code.slice(0, list.end).split('\n').length - 1;
    return { lead: code.slice(0, index), link, items: itemsOf(list.text), tail, lastLine };
  });
}

/** The source of a regular expression that matches the name as a whole word. */
export function wholeName(name: string): string {
  return String.raw`(?<![\w$])${name.replaceAll('$', '\\$')}(?![\w$])`;
}

/** From `start` to the bracket that closes the list. Inner brackets stay, but not what they hold. */
function outerLevel(code: string, start: number): { text: string; end: number } | undefined {
  let text = '';
  let depth = 0;
  for (let index = start; index < code.length; index++) {
    const character = code.charAt(index);
    if (')]}'.includes(character) && --depth < 0) return { text, end: index };
    if (depth === 0) text += character;
    if ('([{'.includes(character)) depth++;
  }
  return undefined;
}

function itemsOf(text: string): string[] {
  let plain = text.replace(CLOSURE_PARAMETERS, 'closure');
  for (let before = ''; plain !== before; plain = plain.replace(TYPE_ARGUMENTS, '')) before = plain;
  const items = plain.split(',').map((item) => item.replace(/\s+/g, ' ').trim());
  return items.at(-1) === '' ? items.slice(0, -1) : items;
}
