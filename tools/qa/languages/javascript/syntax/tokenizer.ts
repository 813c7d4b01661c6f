// One pass with no backtracking. Whether `/` opens a regex and `<` an element follows from the token before.

import { ELEMENT, isMemberAccess, Kind, partnerOf, TEMPLATE, type Tokens } from '../../tokens.ts';
import { ScriptWriter } from './script-writer.ts';

const SPACE = 32;
const BLANK = /(?:\s+|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))*/y;
const NAME = /(?!\d)#?(?:[\w$]+|[^\0-\x7f\s]|\\u(?:\{\w+\})?)+/y;
const NUMBER = /\.?\d(?:[eE][+-]|\w)*(?:\.(?:[eE][+-]|\w)*)?/y;
const STRING = /'(?:[^'\\\n]+|\\\r?[\s\S])*'?|"(?:[^"\\\n]+|\\\r?[\s\S])*"?/y;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\/[a-z]*/y;
const TEMPLATE_TEXT = /(?:[^`\\$]+|\\[\s\S]?|\$(?!\{))*/y;
/** `>` always stands alone, because `>>` and `>=` may close type arguments. */
const OPERATOR =
  /=>|\.\.\.|\?\.(?!\d)|\+\+|--|[=!]=?=?|(?:\*\*|<<(?![\w, ]+>\(|\w+ extends )|&&|\|\||\?\?|[-+*/%&|^<])=?|\?\?=|[\s\S]/y;

const ELEMENT_START = /<\s*(?:>|[A-Za-z_$\u00c0-\uffff])/y;
const TYPE_PARAMETERS = /<\s*(?:const\s+[\w$]|[\w$]+\s*(?:[,=]|:\s|extends\s+[^\s=>]))/y;
const ELEMENT_OR_SIGNATURE = /<\s*([\w$]+)\s*>\s*\(/y;
const TAG_NAME_PART = /[\w$\u00c0-\uffff:-]+/y;
const ATTRIBUTES = /(?:[^"'{}<>/]+|"[^"]*"?|'[^']*'?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|\/(?!\s*>)|\})*/y;
const ELEMENT_TEXT = /[^{<]*/y;
const TAG_END = /[^>]*>?/y;

const BEFORE_AN_OPERAND = new Set(
  'return typeof instanceof in of new delete void throw case do else yield await default'.split(' '),
);
const BEFORE_A_CONDITION = new Set(['if', 'while', 'for', 'with']);
const OPENER_OF: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

export interface Tokenized {
  readonly tokens: Tokens;
  readonly firstProblem: number | undefined;
}

/** Any text gives tokens, in time linear in its length. Of markup, only `{…}` and the names of components are kept. */
export function tokenize(source: string, allowsJsx: boolean): Tokenized {
  return new Tokenizer(source, allowsJsx).run();
}

type Mode = 'code' | 'template' | 'tag' | 'tag-types' | 'children';

class Tokenizer extends ScriptWriter {
  private readonly allowsJsx: boolean;
  private mode: Mode = 'code';
  private readonly outerModes: Mode[] = [];
  private noRegexBefore = 0;
  private closedTags: ReadonlySet<string> | undefined;

  constructor(source: string, allowsJsx: boolean) {
    super(source);
    this.allowsJsx = allowsJsx;
    if (source.startsWith('#!')) this.position = this.endOf(/.*/y);
  }

  run(): Tokenized {
    while (this.position < this.source.length) {
      if (this.mode === 'code' || this.mode === 'tag-types') this.readCode();
      else if (this.mode === 'template') this.readTemplateText();
      else if (this.mode === 'tag') this.readAttributes();
      else this.readChildren();
    }
    this.finish();
    return { tokens: this.tokens, firstProblem: this.firstProblem };
  }

  /** The commonest tokens are told by their first character, which spares them the general patterns. */
  private readCode(): void {
    const { source } = this;
    if (source[this.position] === ' ') this.position++;
    if (source.charCodeAt(this.position) <= SPACE || source[this.position] === '/') this.position = this.endOf(BLANK);
    const character = source.charAt(this.position);
    const next = this.position + 1;
    switch (character) {
      case '(':
      case '{':
      case '[':
        this.enter(character, 'code', next);
        break;
      case ')':
      case '}':
      case ']':
        this.readCloser(character);
        break;
      case ',':
      case ':':
        this.add(Kind.operator, next, character);
        break;
      default:
        if (character !== '.' && this.endOf(NAME) >= 0) this.add(Kind.name, NAME.lastIndex);
        else if (character !== '') this.readOther(character);
    }
  }

  private readOther(character: string): void {
    if (character === '.' && this.source.charAt(this.position + 1) > '9')
      this.add(Kind.operator, this.position + 1, '.');
    else if (character === "'" || character === '"') this.add(Kind.string, this.endOf(STRING));
    else if (character === '`') this.readTemplateStart();
    else if (character === '<' && this.startsElement()) this.readTagStart();
    else if (character <= '9' && this.endOf(NUMBER) >= 0) this.add(Kind.literal, NUMBER.lastIndex);
    else if (character > '~' && this.endOf(BLANK) > this.position) this.position = BLANK.lastIndex;
    else if (character !== '/' || !this.readRegex()) this.addOperator(this.endOf(OPERATOR));
    if (character === '>' && this.mode === 'tag-types' && !this.hasOpenAngle()) this.mode = 'tag';
  }

  private enter(text: string, mode: Mode, end: number): void {
    this.outerModes.push(this.mode);
    this.mode = mode;
    this.open(text, end);
  }

  private leave(end: number): void {
    this.mode = this.outerModes.pop() ?? 'code';
    this.close(end);
  }

  private readCloser(character: string): void {
    const opener = this.opener < 0 ? undefined : this.tokens.texts[this.opener];
    if (opener === OPENER_OF[character]) {
      this.leave(this.position + 1);
      return;
    }
    this.noteProblem();
    // A brace ends what was left open inside its block; any other stray bracket is dropped.
    if (character === '}' && opener !== undefined) this.leave(this.position);
    else this.position++;
  }

  private readRegex(): boolean {
    if (this.position < this.noRegexBefore || !this.expectsOperand()) return false;
    const end = this.endOf(REGEX);
    if (end >= 0) this.add(Kind.literal, end);
    else this.noRegexBefore = this.endOf(/.*/y);
    return end >= 0;
  }

  private expectsOperand(): boolean {
    const { kinds, texts } = this.tokens;
    let last = kinds.length - 1;
    // `!`, `++` and `--` may stand before an operand or after one, so the token before them decides.
    for (let step = 0; step < 3 && /^(?:!|\+\+|--)$/.test(texts[last] ?? ''); step++) last--;
    if (kinds[last] === Kind.name) return BEFORE_AN_OPERAND.has(texts[last] ?? '') && !isMemberAccess(texts[last - 1]);
    if (kinds[last] !== Kind.close) return kinds[last] !== Kind.string && kinds[last] !== Kind.literal;
    const opener = partnerOf(this.tokens, last);
    if (texts[opener] === '(') return BEFORE_A_CONDITION.has(texts[opener - 1] ?? '') && texts[opener - 2] !== '.';
    return texts[opener] === '{' && this.startsLine();
  }

  private startsLine(): boolean {
    let before = this.position - 1;
    while (this.source[before] === ' ' || this.source[before] === '\t') before--;
    return this.source[before] === '\n';
  }

  private readTemplateStart(): void {
    TEMPLATE_TEXT.lastIndex = this.position + 1;
    TEMPLATE_TEXT.test(this.source);
    if (this.source[TEMPLATE_TEXT.lastIndex] === '`') this.add(Kind.string, TEMPLATE_TEXT.lastIndex + 1);
    else this.enter(TEMPLATE, 'template', this.position + 1);
  }

  private readTemplateText(): void {
    this.position = this.endOf(TEMPLATE_TEXT);
    if (this.source[this.position] === '`') this.leave(this.position + 1);
    else if (this.source[this.position] === '$') this.enter('{', 'code', this.position + 2);
  }

  private startsElement(): boolean {
    if (!this.allowsJsx || !this.expectsOperand()) return false;
    if (this.endOf(ELEMENT_START) < 0 || this.endOf(TYPE_PARAMETERS) >= 0) return false;
    // `<T>(x: T) => T` against `<b>(optional)</b>`: only the element has a closing tag.
    ELEMENT_OR_SIGNATURE.lastIndex = this.position;
    const name = ELEMENT_OR_SIGNATURE.exec(this.source)?.[1];
    if (name === undefined) return true;
    this.closedTags ??= new Set(this.source.match(/<\/[\w$]+/g));
    return this.closedTags.has(`</${name}`);
  }

  private readTagStart(): void {
    this.enter(ELEMENT, 'tag', this.position + 1);
    this.readTagName();
    if (this.source[this.position] !== '<') return;
    this.addOperator(this.position + 1);
    this.mode = 'tag-types';
  }

  private readTagName(): void {
    this.position = this.endOf(BLANK);
    const end = this.endOf(TAG_NAME_PART);
    if (end < 0) return;
    const isIntrinsic = this.source[end] !== '.' && /^[a-z]|[:-]/.test(this.source.slice(this.position, end));
    if (isIntrinsic) this.position = end;
    else this.add(Kind.name, end);
    while (this.source[this.position] === '.') {
      this.addOperator(this.position + 1);
      if (this.endOf(NAME) >= 0) this.add(Kind.name, NAME.lastIndex);
    }
  }

  private readAttributes(): void {
    this.position = this.endOf(ATTRIBUTES);
    const character = this.source[this.position];
    if (character === '{') this.enter('{', 'code', this.position + 1);
    else if (character === '<') this.readTagStart();
    else if (character === '/') this.leave(this.endOf(TAG_END));
    else if (character === '>') {
      this.position++;
      this.mode = 'children';
    }
  }

  private readChildren(): void {
    this.position = this.endOf(ELEMENT_TEXT);
    if (this.source[this.position] === '{') this.enter('{', 'code', this.position + 1);
    else if (this.source.startsWith('</', this.position)) {
      this.position += 2;
      this.readTagName();
      this.leave(this.endOf(TAG_END));
    } else if (this.position < this.source.length) this.readTagStart();
  }
}
