// Comments, strings, numbers and keywords, by the file's name. It parses nothing, so it can be wrong, but only in colour.
import type { Span } from './line.ts';

const SLASHES = String.raw`//.*|/\*[^]*?(?:\*/|$(?!\n))`;
/** A diff may begin in the middle of a block comment. */
const STARRED = String.raw`^[ \t]*\*(?:/| .*|$)`;
const HASH = String.raw`(?<!\S)#.*`;
const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|(?<!\w\w)'(?:\\.|[^'\\\n])*'`;
const CHARACTER_OR_QUOTED = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\[^'\n]{0,9}'?|[^'\\\n])'`;
const BACKTICKS = '`[^`]*`';
const TRIPLE = `"""[^]*?"""|'''[^]*?'''`;
const NUMBER = String.raw`\b(?:0x[\da-fA-F_]+|\d[\d_]*(?:\.\d+)?)\b`;

const COMMON = 'if else for while return break continue true false';
const OBJECTS = `${COMMON} switch case default do try catch finally throw new class extends implements interface enum
  import static public private protected abstract this super null void const`;

interface Language {
  readonly extensions: string;
  readonly comment: string;
  readonly string: string;
  readonly keywords: string;
}

const LANGUAGES: readonly Language[] = [
  {
    extensions: 'js jsx mjs cjs ts tsx mts cts vue svelte json jsonc',
    comment: `${SLASHES}|${STARRED}`,
    string: `${QUOTED}|${BACKTICKS}`,
    keywords: `${OBJECTS} as async await delete export from function in instanceof let of readonly type typeof
      undefined var yield`,
  },
  {
    extensions: 'go',
    comment: SLASHES,
    string: `${QUOTED}|${BACKTICKS}`,
    keywords: `${COMMON} case chan const default defer func go import interface map nil package range select struct
      switch type var`,
  },
  {
    extensions: 'rs',
    comment: SLASHES,
    string: CHARACTER_OR_QUOTED,
    keywords: `${COMMON} as async await const crate dyn enum fn impl in let loop match mod move mut pub ref self Self
      static struct trait type unsafe use where`,
  },
  {
    extensions: 'c h cc cpp cxx hpp m java kt kts cs swift scala dart php proto',
    comment: `${SLASHES}|${STARRED}`,
    string: `${TRIPLE}|${QUOTED}`,
    keywords: `${OBJECTS} async await bool char double final float fun func function int let long namespace nil
      override package sizeof struct template throws typedef unsigned using val var`,
  },
  {
    extensions: 'py pyi',
    comment: '#.*',
    string: `${TRIPLE}|${QUOTED}`,
    keywords: `${COMMON} and as assert async await class def del elif except False finally from import in is lambda
      None not or pass raise True try with yield`,
  },
  {
    extensions: 'rb rake ex exs',
    comment: HASH,
    string: QUOTED,
    keywords: `${COMMON} begin case class def defmodule do elsif end ensure module nil rescue self unless when yield`,
  },
  {
    extensions: 'sh bash zsh ps1 makefile dockerfile',
    comment: HASH,
    string: QUOTED,
    keywords: `${COMMON} case do done elif esac export fi function in local then until`,
  },
  { extensions: 'yml yaml toml ini cfg tf', comment: HASH, string: QUOTED, keywords: 'true false null' },
  { extensions: 'css scss less', comment: String.raw`/\*[^]*?\*/`, string: QUOTED, keywords: 'important media import' },
  { extensions: 'html xml svg', comment: '<!--[^]*?-->', string: String.raw`(?<==)"[^"\n]*"`, keywords: 'DOCTYPE' },
  {
    extensions: 'sql',
    comment: String.raw`--.*|/\*[^]*?\*/`,
    string: QUOTED,
    keywords: `ALTER AND AS BY CREATE DELETE DROP FROM GROUP INDEX INSERT INTO JOIN NOT NULL ON OR ORDER SELECT SET
      TABLE UPDATE VALUES WHERE`,
  },
];

/** The spans of each of these lines, which follow one another in the file. */
export function syntaxOf(path: string, lines: readonly string[]): Span[][] {
  const spans = lines.map((): Span[] => []);
  const extension =
    path
      .split(/[./\\]/)
      .at(-1)
      ?.toLowerCase() ?? '';
  const language = LANGUAGES.find(({ extensions }) => extensions.split(' ').includes(extension));
  if (!language) return spans;

  let [row, rowStart] = [0, 0];
  for (const { 0: token, index, groups = {} } of lines.join('\n').matchAll(tokensOf(language))) {
    const kind = Object.keys(groups).find((name) => groups[name] !== undefined) ?? '';
    let start = index;
    for (const piece of token.split('\n')) {
      while (start > rowStart + (lines[row]?.length ?? 0)) rowStart += (lines[row++]?.length ?? 0) + 1;
      spans[row]?.push({ start: start - rowStart, end: start - rowStart + piece.length, kind });
      start += piece.length + 1;
    }
  }
  return spans;
}

function tokensOf({ comment, string, keywords }: Language): RegExp {
  const keyword = String.raw`(?<![\w.$])(?:${keywords.split(/\s+/).join('|')})(?![\w$])`;
  return new RegExp(`(?<comment>${comment})|(?<string>${string})|(?<literal>${NUMBER})|(?<keyword>${keyword})`, 'gm');
}
