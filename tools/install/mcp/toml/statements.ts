// Where each header and each assignment of a TOML text stands. A line that looks like a header may be part of a string
// or a list, so the whole text is read. Whether a key is defined twice, or a number well formed, is not checked.
import { KitError } from '../../../lib/errors/errors.ts';
import { asString, tryParseJson } from '../../../lib/json/json.ts';
import type { Span } from '../../settings/json-spans.ts';

const MAX_NESTING = 64;
const SPACES = /[ \t]*/y;
const BLANK = /\s+|#[^\n]*/y;
const END_OF_LINE = /[ \t]*(?:#[^\n]*)?(?:\r?\n|$)/y;
const BARE_KEY = /[\w-]+/y;
/** A number, a boolean or a time, which may have a space after its date. */
const SCALAR = /[\w+.:-]+(?: \d\d:[\w+.:-]+)?/y;
const LONG_STRING = /"""(?:[^"\\]+(?=["\\])|\\[\s\S]|"(?!""))*"{3,5}|'''[\s\S]*?'{3,5}/y;
const STRING = /"(?!"")[^"\\\n]*(?:\\.[^"\\\n]*)*"|'(?!'')[^'\n]*'/y;

/** Its span is that of its whole lines. */
export interface Statement extends Span {
  readonly kind: 'table' | 'list of tables' | 'assignment';
  /** From the top of the file. */
  readonly path: readonly string[];
  readonly value?: Value;
}

/** Only strings, lists and tables are read. Anything else is `undefined`. */
export interface Value extends Span {
  readonly data: unknown;
}

export function readStatements(text: string, file: string): Statement[] {
  return new Reader(text, file).statements();
}

class Reader {
  private at = 0;
  private readonly text: string;
  private readonly file: string;

  constructor(text: string, file: string) {
    this.text = text;
    this.file = file;
  }

  statements(): Statement[] {
    const statements: Statement[] = [];
    let table: readonly string[] = [];
    for (this.skipBlanks(); this.at < this.text.length; this.skipBlanks()) {
      const start = this.startOfLine();
      const statement = this.skip('[') ? this.header() : this.assignment(table, 0);
      if (this.take(END_OF_LINE) === undefined) this.fail('the end of the line');
      if (statement.kind !== 'assignment') table = statement.path;
      statements.push({ ...statement, start, end: this.at });
    }
    return statements;
  }

  private header(): Omit<Statement, keyof Span> {
    const isList = this.skip('[');
    const path = this.key();
    this.expect(isList ? ']]' : ']');
    return { kind: isList ? 'list of tables' : 'table', path };
  }

  private assignment(table: readonly string[], depth: number): Omit<Statement, keyof Span> {
    const path = [...table, ...this.key()];
    this.expect('=');
    this.take(SPACES);
    const start = this.at;
    const data = this.data(depth);
    return { kind: 'assignment', path, value: { start, end: this.at, data } };
  }

  private key(): string[] {
    const parts: string[] = [];
    do {
      if (parts.length === MAX_NESTING) this.fail('less nesting');
      this.take(SPACES);
      const quoted = this.take(STRING);
      parts.push(quoted ? unquote(quoted) : (this.take(BARE_KEY) ?? this.fail('a key')));
      this.take(SPACES);
    } while (this.skip('.'));
    return parts;
  }

  private data(depth: number): unknown {
    if (depth === MAX_NESTING) this.fail('less nesting');
    if (this.skip('[')) return this.items(']', () => this.data(depth + 1));
    if (this.skip('{')) {
      const assignments = this.items('}', () => this.assignment([], depth + 1));
      return Object.fromEntries(assignments.map(({ path, value }) => [path[0], value?.data]));
    }
    const quoted = this.take(STRING);
    if (quoted) return unquote(quoted);
    if (!this.take(LONG_STRING) && !this.take(SCALAR)) this.fail('a value');
    return undefined;
  }

  private items<Item>(closing: string, readItem: () => Item): Item[] {
    const items: Item[] = [];
    do {
      this.skipBlanks();
      if (this.skip(closing)) return items;
      items.push(readItem());
      this.skipBlanks();
    } while (this.skip(','));
    this.expect(closing);
    return items;
  }

  /** A byte order mark belongs to no line. */
  private startOfLine(): number {
    return Math.max(this.text.lastIndexOf('\n', this.at) + 1, Number(this.text.startsWith('\ufeff')));
  }

  private skipBlanks(): void {
    while (this.take(BLANK));
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0];
    this.at += taken?.length ?? 0;
    return taken;
  }

  private skip(word: string): boolean {
    const isThere = this.text.startsWith(word, this.at);
    if (isThere) this.at += word.length;
    return isThere;
  }

  private expect(word: string): void {
    if (!this.skip(word)) this.fail(`"${word}"`);
  }

  /** It quotes none of the text, which may hold a secret. */
  private fail(expected: string): never {
    const line = this.text.slice(0, this.at).split('\n').length;
    throw new KitError('invalid_input', `${this.file} is not valid TOML: line ${line}: expected ${expected}.`);
  }
}

/** JSON has the escapes that are in common use. A string with another is left as it is written. */
function unquote(quoted: string): string {
  return asString(quoted.startsWith('"') && tryParseJson(quoted)) ?? quoted.slice(1, -1);
}
