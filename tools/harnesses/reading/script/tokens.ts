// JavaScript as a tree of tokens, with what stands between brackets as one token. Broken source gives tokens too.

export interface Token {
  readonly type: 'word' | 'number' | 'string' | 'regex' | 'mark' | 'group' | 'template';
  /** As written, without a string's quotes. For a group, its opening bracket. */
  readonly text: string;
  /** What a group holds. A template holds its strings, and a group for each `${…}`. */
  readonly inner: readonly Token[];
}

const MAX_DEPTH = 50;
const NOTHING: readonly Token[] = [];
const BLANK = /(?:\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))*/y;
const WORD = /[\w$\u0080-\uffff]+/y;
const NUMBER = /\d[\w.]*/y;
const MARK = /=>|\.\.\.|\?\.(?!\d)|\+\+|--|[=!]=?=?|(?:&&|\|\||\?\?|[-+*/%<>])=?|[\s\S]/y;
/** Its closing marks are optional, so that it never has to go back. */
const REGEX = /\/(?:[^/\\[\n]+|\\.|\[(?:[^\]\\\n]+|\\.)*\]?)*\/?[a-z]*/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[\s\S]?|\$(?!\{))*/y;
const STRING_TEXT = { '"': /(?:[^"\\\n]+|\\[\s\S])*/y, "'": /(?:[^'\\\n]+|\\[\s\S])*/y };
const ESCAPE = /\\(?:u\{([\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|([\s\S]))/gi;
const ESCAPED: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', 0: '\0', '\n': '' };

export function tokenize(source: string): Token[] {
  return new Tokenizer(source).readGroup(0);
}

/** A string's value, from the way it is written. */
export function withoutEscapes(written: string): string {
  return written.replace(ESCAPE, (_, long?: string, short?: string, byte?: string, character: string = '') => {
    const code = long ?? short ?? byte;
    return code ? String.fromCodePoint(Number.parseInt(code, 16)) : (ESCAPED[character] ?? character);
  });
}

class Tokenizer {
  readonly #source: string;
  #at = 0;

  constructor(source: string) {
    this.#source = source;
  }

  /** Up to the next closing bracket, which is passed. */
  readGroup(depth: number): Token[] {
    const tokens: Token[] = [];
    if (depth > MAX_DEPTH) this.#at = this.#source.length;
    for (this.#take(BLANK); this.#at < this.#source.length; this.#take(BLANK)) {
      const first = this.#source.charAt(this.#at);
      if (')]}'.includes(first)) break;
      tokens.push(this.#readToken(first, tokens.at(-1), depth));
    }
    this.#at++;
    return tokens;
  }

  #readToken(first: string, before: Token | undefined, depth: number): Token {
    if ('([{`"\''.includes(first)) this.#at++;
    if ('([{'.includes(first)) return { type: 'group', text: first, inner: this.readGroup(depth + 1) };
    if (first === '`') return { type: 'template', text: first, inner: this.#readTemplate(depth + 1) };
    if (first === '"' || first === "'") {
      const text = this.#take(STRING_TEXT[first]);
      this.#at++;
      return leaf('string', text);
    }
    const opensRegex = first === '/' && (!before || before.type === 'mark' || before.text === 'return');
    if (opensRegex) return leaf('regex', this.#take(REGEX));
    if (first >= '0' && first <= '9') return leaf('number', this.#take(NUMBER));
    const word = this.#take(WORD);
    return word ? leaf('word', word) : leaf('mark', this.#take(MARK));
  }

  #readTemplate(depth: number): Token[] {
    const parts = [leaf('string', this.#take(TEMPLATE_TEXT))];
    while (this.#source.startsWith('${', this.#at)) {
      this.#at += 2;
      parts.push({ type: 'group', text: '(', inner: this.readGroup(depth) }, leaf('string', this.#take(TEMPLATE_TEXT)));
    }
    this.#at++;
    return parts;
  }

  #take(pattern: RegExp): string {
    pattern.lastIndex = this.#at;
    const text = pattern.exec(this.#source)?.[0] ?? '';
    this.#at += text.length;
    return text;
  }
}

function leaf(type: Token['type'], text: string): Token {
  return { type, text, inner: NOTHING };
}

/** A place in a list of tokens. */
export class Cursor {
  readonly #tokens: readonly Token[];
  at = 0;

  constructor(tokens: readonly Token[]) {
    this.#tokens = tokens;
  }

  get isDone(): boolean {
    return this.at >= this.#tokens.length;
  }

  peek(ahead = 0): Token | undefined {
    return this.#tokens[this.at + ahead];
  }

  next(): Token | undefined {
    return this.#tokens[this.at++];
  }

  /** Whether this keyword, mark or opening bracket comes next. */
  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token?.text === text && token.type !== 'string';
  }

  skips(text: string): boolean {
    const isThere = this.sees(text);
    if (isThere) this.at++;
    return isThere;
  }

  /** Passes over the tokens before the next comma or semicolon. */
  takeItem(): readonly Token[] {
    const start = this.at;
    while (!this.isDone && !this.sees(',') && !this.sees(';')) this.at++;
    return this.#tokens.slice(start, this.at);
  }
}
