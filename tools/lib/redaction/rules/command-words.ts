// The words of a command that stands somewhere in a text: in a script, in JSON, in a sentence or as a list of strings.
// The shell reader cannot do this, because it needs a line that is all shell.
import { endOf, matchAt } from '../rule.ts';
import { BLANK, GAP, LINE_BREAK, NEXT_ITEM, QUOTE } from './syntax.ts';

const IN_A_LIST = `(?:${QUOTE})?,(?:${BLANK}|${LINE_BREAK}){0,80}${NEXT_ITEM}`;
/** A backslash escapes a character or is part of a Windows path, unless it is JSON's for a blank or a quote. */
const BARE = String.raw`(?:[^\s"'\x60\\|;&<>()]|\\{1,8}(?!r\\+n)[^\snt"'\x60\\]){0,2000}`;
/** A quote before a comma or a brace is the end of a JSON string, and opens nothing. */
const QUOTED = String.raw`(\\{0,7}["'])(?![,:}\]])((?:(?!\2)(?:\\.|[^\\])){0,4000})\2`;
/** A here-string or a here-document counts as the word `<<<`, followed by its text. */
const HERE = String.raw`<<<|<<-? ?(?:${QUOTE})?\w{1,20}(?:${QUOTE})?${LINE_BREAK}`;

const SEPARATOR = new RegExp(`${IN_A_LIST}|${GAP}`, 'y');
const WORD = new RegExp(`(${BARE})(?:${QUOTED})?`, 'y');
const HERE_OPENING = new RegExp(`(?:${HERE})${BLANK}{0,80}`, 'y');
const MAX_WORDS = 200;
/** The program's name may be a host's or a user's too. More often than this, it is a list of commands. */
const MAX_REPEATS = 2;

export interface CommandWords {
  /** Each word after one space, without its quotes. A blank inside a word is `_`. */
  readonly line: string;
  readonly end: number;
  /** Where a character of `line` stands in the text. */
  placeOf(index: number): number;
}

/** Reads the words that follow a program's name, from the end of that name to the end of the command. */
export function wordsAfter(program: string, text: string, from: number): CommandWords {
  const pieces: { readonly inLine: number; readonly inText: number }[] = [];
  let line = '';
  const add = (piece: string, start: number): void => {
    pieces.push({ inLine: line.length, inText: start });
    line += piece;
  };
  let end = from;
  for (let words = 0, repeats = 0; words < MAX_WORDS && repeats <= MAX_REPEATS; words++) {
    const separator = matchAt(SEPARATOR, text, end);
    if (!separator) break;
    const here = matchAt(HERE_OPENING, text, endOf(separator));
    const start = endOf(here ?? separator);
    const [whole = '', bare = '', quote = '', quoted = ''] = matchAt(WORD, text, start) ?? [];
    if (whole === '') break;
    add(here ? ' <<< ' : ' ', end);
    add(bare, start);
    add(quoted.replace(/\s/g, '_'), start + bare.length + quote.length);
    end = start + whole.length;
    if (bare.endsWith(program) || quoted.endsWith(program)) repeats++;
  }
  const placeOf = (index: number): number => {
    const { inLine = 0, inText = 0 } = pieces.findLast((piece) => piece.inLine <= index) ?? {};
    return inText + index - inLine;
  };
  return { line, end, placeOf };
}
