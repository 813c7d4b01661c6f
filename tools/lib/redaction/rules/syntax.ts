// Pieces of patterns. A tool's arguments are JSON, and may quote JSON in turn, so each piece matches its escaped forms.

export const QUOTE = String.raw`\\{0,7}["'\x60]`;
export const BLANK = String.raw`(?:[ \t]|\\{1,8}t)`;
/** What a file viewer or a diff puts before a line. */
const MARGIN = String.raw`(?: {0,8}\d{1,6}(?:→|\t|\\t|: )|[+-](?=[ \t]{2}|\t|\\t)|\+)?`;
export const LINE_BREAK = String.raw`(?:\r?\n|(?:\\{1,8}r)?\\{1,8}n)${MARGIN}`;
/** Nothing but blanks or a comment follows on this line, or in this JSON string. */
export const LINE_END = String.raw`(?=${BLANK}{0,20}(?:[\r\n]|\\{1,8}[rn]|$| #|\\{0,7}"[,}\]]))`;
/** A backslash and a line break: plain, in JSON, and in JSON twice. Two backslashes before an `n` are only the break. */
const BACKSLASH_BREAK = String.raw`(?<!\\)(?:\\{1,2}\r?\n|\\{3}(?:r\\)?n|\\{6}(?:r\\\\)?n)${MARGIN}`;
/** In a POSIX shell, PowerShell or cmd. */
export const CONTINUATION = String.raw`(?:${BACKSLASH_BREAK}|(?<= )[\x60^]${LINE_BREAK})`;
/** Between two words of one command. */
export const GAP = `(?:${BLANK}|${CONTINUATION}){1,80}`;
/** After a comma: a string follows, and is not the key of the next field. */
export const NEXT_ITEM = String.raw`(?=${QUOTE}(?![\w-]{1,40}${QUOTE}:))`;
/** Not in the middle of a word, though it may follow an escaped newline, a colour code or a percent escape. */
export const WORD_START = String.raw`(?:(?<![A-Za-z0-9])|(?<=\\[nrt]|\[[\d;]{0,12}m|%[0-9A-F]{2}))`;
