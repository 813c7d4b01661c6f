// A file's text without its layout. Where the scan cannot be sure what is layout, it gives up, and nothing is folded.

interface Syntax {
  readonly files: RegExp;
  /** Comments and strings, which are kept as they are. */
  readonly verbatim: RegExp;
  /** A line break outside brackets counts, with the indentation after it. */
  readonly isIndented?: boolean;
  /** `'a'` is `"a"`. */
  readonly hasTwoQuotes?: boolean;
  readonly allowsLastComma?: boolean;
}

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const C_COMMENT = String.raw`\/\/.*|\/\*[^]*?\*\/`;
const OPERATOR = String.raw`\.\.\.|[=!]==?|=>|->|<-|:=|\+\+|--|\?\.|(?:\*\*|&&|\|\||\?\?|<<|>>>?|\/\/|&\^|[-+*/%&|^<>])=?`;
const OTHER = new RegExp(String.raw`[ \t\n]+|[\w$\u0080-\uffff]+|${OPERATOR}|[^]`, 'y');

const SYNTAXES: readonly Syntax[] = [
  {
    files: /\.(?:[cm]?[jt]s|[jt]sx)$/,
    // A slash may open a regular expression, so the rest of its line is kept too.
    verbatim: new RegExp(String.raw`${C_COMMENT}|${STRING}|\x60(?:[^\x60\\]|\\[^])*\x60|\/[^\x60\n]*(?=\n|$)`, 'y'),
    hasTwoQuotes: true,
    allowsLastComma: true,
  },
  {
    files: /\.pyi?$/,
    verbatim: new RegExp(String.raw`#.*|[A-Za-z]{0,2}(?:("""|''')(?:[^\\]|\\[^])*?\1|${STRING})`, 'y'),
    isIndented: true,
    hasTwoQuotes: true,
    allowsLastComma: true,
  },
  {
    files: /\.go$/,
    verbatim: new RegExp(String.raw`${C_COMMENT}|${STRING}|\x60[^\x60]*\x60`, 'y'),
    allowsLastComma: true,
  },
  { files: /\.json$/, verbatim: new RegExp(`${C_COMMENT}|${STRING}`, 'y') },
];

/** White space between the tags of JSX is text. */
const JSX = /<\/[\w>]|\/>/;
/** No statement can end after the first, or begin with the second. */
const LEAVES_OPEN = /^(?:[([{,;.?:=+\-*]|=>|&&|\|\||\?\?|[=!]==?|[-+*|&]=|:=)$/;
const GOES_ON = /^(?:[)\]},?:]|\?\.|&&|\|\||\?\?)$/;

/** Equal for two versions that differ only in spacing, wrapping, the kind of quotes, or commas that end a list. */
export function meaningOf(file: string, text: string): string | undefined {
  const syntax = SYNTAXES.find(({ files }) => files.test(file));
  if (!syntax || (/\.(?:[cm]?js|[jt]sx)$/.test(file) && JSX.test(text))) return undefined;
  const tokens = tokensOf(text, syntax);
  return tokens && withoutLayout(tokens, syntax).join('\0');
}

function tokensOf(text: string, { verbatim }: Syntax): string[] | undefined {
  const tokens: string[] = [];
  for (let at = 0; at < text.length; ) {
    verbatim.lastIndex = OTHER.lastIndex = at;
    const kept = verbatim.exec(text)?.[0];
    const token = kept ?? OTHER.exec(text)?.[0] ?? '';
    const isUnsure =
      kept === undefined ? /^['"`]/.test(token) || isLoneSlash(token, verbatim) : endsInPlaceholder(kept);
    if (isUnsure) return undefined;
    tokens.push(token);
    at += token.length;
  }
  return tokens;
}

/**
 * In JavaScript a slash is kept with the rest of its line, unless a backtick follows. That backtick may open a string
 * or lie in a regular expression, so the scan cannot be sure.
 */
function isLoneSlash(token: string, verbatim: RegExp): boolean {
  verbatim.lastIndex = 0;
  return token.startsWith('/') && verbatim.test('/');
}

/** A quote inside `${…}`, or inside the braces of an f-string, opens another string and does not end this one. */
function endsInPlaceholder(token: string): boolean {
  return /^(?:`|r?[ft]r?['"])/i.test(token) && token.split('{').length !== token.split('}').length;
}

function withoutLayout(tokens: readonly string[], syntax: Syntax): string[] {
  const kept: string[] = [];
  /** For each open bracket, how many commas it holds so far. */
  const commas: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (/^[ \t\n]/.test(token)) {
      kept.push(
        ...(syntax.isIndented ? indentation(tokens, index, commas.length) : lineBreak(tokens, index, kept.at(-1))),
      );
      continue;
    }
    if ('([{'.includes(token)) commas.push(0);
    else if (token === ',' && commas.length > 0) commas.push((commas.pop() ?? 0) + 1);
    else if (')]}'.includes(token) && endsInNeedlessComma(kept, commas.pop() ?? 0, syntax)) kept.pop();
    kept.push(syntax.hasTwoQuotes ? token.replace(/^'([^'"\\]*)'$/, '"$1"') : token);
  }
  return kept;
}

/** In Python the only comma in a bracket may make a tuple, and in JavaScript one after another makes a hole. */
function endsInNeedlessComma(
  kept: readonly string[],
  commas: number,
  { allowsLastComma, isIndented }: Syntax,
): boolean {
  if (!allowsLastComma || kept.at(-1) !== ',') return false;
  return isIndented ? commas > 1 : !/^[,[]$/.test(kept.at(-2) ?? '');
}

/** Where white space opens a line outside all brackets, that line's indentation. */
function indentation(tokens: readonly string[], index: number, depth: number): string[] {
  const space = tokens[index] ?? '';
  const indent = space.slice(space.lastIndexOf('\n') + 1);
  if (index === 0) return indent === '' ? [] : [indent];
  return space.includes('\n') && depth === 0 && index < tokens.length - 1 ? [`\n${indent}`] : [];
}

/** A line break counts where it may end a statement. */
function lineBreak(tokens: readonly string[], index: number, last: string | undefined): string[] {
  const [space = '', next, afterNext = ''] = tokens.slice(index, index + 3);
  if (!space.includes('\n') || last === undefined || next === undefined) return [];
  const isMember = next === '.' && !/^\d/.test(afterNext);
  return LEAVES_OPEN.test(last) || GOES_ON.test(next) || isMember ? [] : ['\n'];
}
