// In code mode the model writes JavaScript that calls the tools. A script is data, and is never run: the scan follows
// its literals, constants and lists to the calls that it makes, and goes through both sides of every branch.
import { Expressions } from './expressions.ts';
import { Findings, type Print, type ScriptCall, TooIntricate } from './findings.ts';
import { Cursor, type Token, tokenize } from './tokens.ts';
import { hasKind, listOf, propertyOf, type Scope, UNKNOWN, type Value } from './values.ts';

const MAX_SCRIPT_LENGTH = 1_000_000;
const DECLARATIONS = ['const', 'let', 'var'];

export interface Script {
  readonly calls: readonly ScriptCall[];
  readonly prints: readonly Print[];
}

export function scanScript(source: string): Script {
  const findings = new Findings(Math.min(source.length, MAX_SCRIPT_LENGTH));
  try {
    new Statements(findings).block(tokenize(source.slice(0, MAX_SCRIPT_LENGTH)), { names: new Map() });
  } catch (error) {
    // A list that holds itself overflows the stack.
    if (!(error instanceof TooIntricate || error instanceof RangeError)) throw error;
    return { calls: findings.calls, prints: [{ parts: [UNKNOWN], isConditional: true }] };
  }
  return findings;
}

class Statements extends Expressions {
  /** What the function that is being read returns. */
  #returned: Value[] = [];

  block(tokens: readonly Token[], outer: Scope): void {
    const scope = inside(outer);
    for (const cursor = new Cursor(tokens); !cursor.isDone; ) this.#statement(cursor, scope);
  }

  protected apply(callee: Value, values: readonly Value[]): Value {
    if (!hasKind(callee, 'function')) return UNKNOWN;
    const scope = inside(callee.scope);
    this.#bind({ type: 'group', text: '[', inner: callee.parameters }, listOf([...values]), scope);
    if (!callee.isBlock) return this.expression(new Cursor(callee.body), scope);
    const outer = this.#returned;
    this.#returned = [];
    this.block(callee.body, scope);
    const returned = this.#returned.length === 1 ? this.#returned[0] : UNKNOWN;
    this.#returned = outer;
    return returned;
  }

  #statement(cursor: Cursor, scope: Scope): void {
    this.findings.nested(() => {
      if (cursor.sees('function', 1)) cursor.skips('async');
      if (cursor.skips(';')) return;
      if (cursor.sees('{')) this.block(cursor.next()?.inner ?? [], scope);
      else if (DECLARATIONS.some((keyword) => cursor.skips(keyword))) this.#declaration(cursor, scope);
      else if (cursor.skips('function'))
        scope.names.set(cursor.next()?.text ?? '', this.lambda(cursor.next(), cursor, scope));
      else if (cursor.skips('for')) this.#loop(cursor, scope);
      else if (['if', 'while', 'else', 'catch'].some((keyword) => cursor.skips(keyword))) this.#branch(cursor, scope);
      else if (cursor.skips('return')) this.#returned.push(this.expression(cursor, scope));
      else this.expression(cursor, scope);
    });
  }

  #branch(cursor: Cursor, scope: Scope): void {
    if (cursor.sees('(')) this.block(cursor.next()?.inner ?? [], scope);
    this.findings.perhaps(() => this.#statement(cursor, scope));
  }

  #declaration(cursor: Cursor, scope: Scope): void {
    do {
      const pattern = cursor.next();
      this.#bind(pattern, cursor.skips('=') ? this.expression(cursor, scope) : undefined, scope);
    } while (cursor.skips(','));
  }

  /** The body is read once for each item of a list that is known, and else once. */
  #loop(cursor: Cursor, outer: Scope): void {
    cursor.skips('await');
    const head = new Cursor(cursor.next()?.inner ?? []);
    DECLARATIONS.some((keyword) => head.skips(keyword));
    const pattern = head.next();
    const list = head.skips('of') ? this.expression(head, outer) : this.#indexes(head, outer);
    const items = hasKind(list, 'list') ? [...list.items] : [];
    const body = cursor.at;
    const readBody = (item: Value): void => {
      const scope = inside(outer);
      this.#bind(pattern, item, scope);
      cursor.at = body;
      this.#statement(cursor, scope);
    };
    if (items.length === 0) this.findings.perhaps(() => readBody(UNKNOWN));
    for (const item of items) readBody(item);
  }

  /** From the rest of `i = 0; i < list.length; i++`. */
  #indexes(head: Cursor, scope: Scope): Value {
    const countsUp = head.sees('0', 1) && head.sees('<', 4) && head.sees('length', 7) && head.sees(';', 8);
    const name = head.peek(5);
    const list = countsUp && name ? this.expression(new Cursor([name]), scope) : UNKNOWN;
    return hasKind(list, 'list') ? listOf([...list.items.keys()]) : UNKNOWN;
  }

  /** `pattern` is a name, `[a, b]` or `{ a, b: c }`, with or without defaults. */
  #bind(pattern: Token | undefined, value: Value, scope: Scope): void {
    this.findings.spend(1 + (pattern?.inner.length ?? 0));
    if (pattern?.type === 'word') scope.names.set(pattern.text, value);
    const cursor = new Cursor(pattern?.inner ?? []);
    for (let index = 0; !cursor.isDone; index++, cursor.next()) {
      const item = new Cursor(cursor.takeItem());
      const key = pattern?.text === '[' ? String(index) : (item.peek()?.text ?? '');
      if (item.sees(':', 1)) item.at += 2;
      const target = item.next();
      const given = hasKind(value, 'list') ? value.items[Number(key)] : propertyOf(value, key);
      this.#bind(target, given === undefined && item.skips('=') ? this.expression(item, scope) : given, scope);
    }
  }
}

function inside(outer: Scope): Scope {
  return { names: new Map(), outer };
}
