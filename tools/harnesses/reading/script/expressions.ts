import { callGlobal, callMethod } from './built-ins.ts';
import type { Findings } from './findings.ts';
import { Cursor, type Token, withoutEscapes } from './tokens.ts';
import {
  concatenate,
  entriesOf,
  hasKind,
  type Lambda,
  listOf,
  propertyOf,
  type Scope,
  UNKNOWN,
  type Value,
} from './values.ts';

const CONSTANTS = new Map<string, Value>([
  ['true', true],
  ['false', false],
  ['null', undefined],
  ['undefined', undefined],
]);
const PREFIXES = new Set(['!', '-', '+', '++', '--', 'typeof', 'void', 'new', 'throw']);
const OPERATORS = new Set(['-', '*', '/', '%', '<', '>', '<=', '>=', '==', '===', '!=', '!==', 'in', 'instanceof']);

/** Gives each expression the value that its literals and constants fix. */
export abstract class Expressions {
  protected readonly findings: Findings;

  constructor(findings: Findings) {
    this.findings = findings;
  }

  protected abstract apply(callee: Value, values: readonly Value[]): Value;

  protected expression(cursor: Cursor, scope: Scope): Value {
    return this.findings.nested(() => {
      if (cursor.sees('=', 1) || cursor.sees('+=', 1)) return this.#assignment(cursor, scope);
      const rest = (): Value => this.findings.perhaps(() => this.expression(cursor, scope));
      const value = this.#operation(cursor, scope);
      if (cursor.skips('??') || cursor.skips('||')) {
        const fallback = rest();
        return value ?? fallback;
      }
      if (cursor.skips('?')) return { is: 'either', options: [rest(), cursor.skips(':') ? rest() : UNKNOWN] };
      if (!cursor.skips('&&')) return value;
      rest();
      return UNKNOWN;
    });
  }

  protected lambda(parameters: Token | undefined, cursor: Cursor, scope: Scope): Lambda {
    const isBlock = cursor.sees('{');
    const body = isBlock ? (cursor.next()?.inner ?? []) : cursor.takeItem();
    this.findings.spend(isBlock ? 1 : body.length);
    const names = parameters?.type === 'word' ? [parameters] : (parameters?.inner ?? []);
    return { is: 'function', parameters: names, body, isBlock, scope };
  }

  #assignment(cursor: Cursor, scope: Scope): Value {
    const name = cursor.next()?.text ?? '';
    const { names } = declaring(scope, name) ?? scope;
    const before = names.get(name);
    const isAppended = cursor.next()?.text === '+=';
    const given = this.expression(cursor, scope);
    const value = isAppended ? this.#sum(before, given) : given;
    const isSameResult =
      hasKind(before, 'record') && hasKind(value, 'record') && (before.resultOf ?? -1) === value.resultOf;
    names.set(name, this.findings.isConditional && !isSameResult ? UNKNOWN : value);
    return value;
  }

  #operation(cursor: Cursor, scope: Scope): Value {
    let value = this.#operand(cursor, scope);
    while (cursor.sees('+') || isOneOf(OPERATORS, cursor.peek())) {
      const isSum = cursor.next()?.text === '+';
      const right = this.#operand(cursor, scope);
      value = isSum ? this.#sum(value, right) : UNKNOWN;
    }
    return value;
  }

  #sum(left: Value, right: Value): Value {
    if (typeof left === 'number' && typeof right === 'number') return left + right;
    return concatenate([left, right], this.findings.spend);
  }

  #operand(cursor: Cursor, scope: Scope): Value {
    let isPlain = true;
    for (; cursor.sees('await') || cursor.sees('async') || isOneOf(PREFIXES, cursor.peek()); cursor.next()) {
      this.findings.spend(1);
      isPlain &&= !isOneOf(PREFIXES, cursor.peek());
    }
    const value = this.#withSuffixes(this.#primary(cursor, scope), cursor, scope);
    return isPlain ? value : UNKNOWN;
  }

  #primary(cursor: Cursor, scope: Scope): Value {
    const token = cursor.next();
    this.findings.spend(token?.text.length || 1);
    if (cursor.skips('=>')) return this.lambda(token, cursor, scope);
    switch (token?.type) {
      case 'string':
        return withoutEscapes(token.text);
      case 'number':
        return Number(token.text.replaceAll('_', ''));
      case 'template':
        return this.#template(token, scope, withoutEscapes);
      case 'group':
        if (token.text === '{') return this.#record(new Cursor(token.inner), scope);
        return token.text === '[' ? listOf(this.#items(token, scope)) : this.#items(token, scope).at(-1);
      case 'word': {
        if (token.text === 'function' && cursor.sees('(')) return this.lambda(cursor.next(), cursor, scope);
        return lookUp(scope, token.text);
      }
      default:
        return UNKNOWN;
    }
  }

  /** Properties, calls and a tagged template. */
  #withSuffixes(start: Value, cursor: Cursor, scope: Scope): Value {
    for (let value = start; ; this.findings.spend(1)) {
      const isProperty = cursor.skips('.') || cursor.skips('?.');
      const token = cursor.peek();
      const opensSuffix = cursor.sees('(') || cursor.sees('[') || token?.type === 'template';
      if (!token || !(isProperty || opensSuffix)) return value;
      cursor.next();
      value = this.#withSuffix(value, token, cursor, scope);
    }
  }

  #withSuffix(value: Value, suffix: Token, cursor: Cursor, scope: Scope): Value {
    if (suffix.text === '(') return this.#call(value, this.#items(suffix, scope));
    if (suffix.type === 'template') {
      const isRaw = hasKind(value, 'global') && value.name === 'String.raw';
      return isRaw ? this.#template(suffix, scope, (written) => written) : UNKNOWN;
    }
    const key = suffix.text === '[' ? this.#items(suffix, scope)[0] : suffix.text;
    return typeof key === 'object' ? UNKNOWN : this.#member(value, String(key), cursor, scope);
  }

  #member(owner: Value, name: string, cursor: Cursor, scope: Scope): Value {
    const list = cursor.peek();
    if (!list || !cursor.sees('(') || hasKind(owner, 'global')) return propertyOf(owner, name);
    cursor.next();
    return callMethod(owner, name, this.#items(list, scope), this.findings, (callee, values) =>
      this.#call(callee, values),
    );
  }

  #call(callee: Value, values: readonly Value[]): Value {
    return hasKind(callee, 'global') ? callGlobal(callee.name, values, this.findings) : this.apply(callee, values);
  }

  #template({ inner }: Token, scope: Scope, read: (written: string) => string): Value {
    const values = inner.map((part) => (part.type === 'string' ? read(part.text) : this.#items(part, scope)[0]));
    return concatenate(values, this.findings.spend);
  }

  #items(group: Token, scope: Scope): Value[] {
    const items: Value[] = [];
    for (const cursor = new Cursor(group.inner); !cursor.isDone; cursor.skips(',')) {
      const isSpread = cursor.skips('...');
      const value = this.expression(cursor, scope);
      const added = isSpread && hasKind(value, 'list') ? value.items : [value];
      this.findings.spend(added.length);
      for (const item of added) items.push(item);
    }
    return items;
  }

  #record(cursor: Cursor, scope: Scope): Value {
    const fields = new Map<string, Value>();
    for (; !cursor.isDone; cursor.skips(',')) {
      const isSpread = cursor.skips('...');
      const key = cursor.peek()?.text ?? '';
      if (!isSpread && cursor.sees(':', 1)) cursor.at += 2;
      const value = this.expression(cursor, scope);
      const added = isSpread ? entriesOf(value) : [[key, value] as const];
      this.findings.spend(added.length);
      for (const [name, item] of added) fields.set(name, item);
    }
    return { is: 'record', fields };
  }
}

function lookUp(scope: Scope, name: string): Value {
  const names = declaring(scope, name)?.names ?? CONSTANTS;
  return names.has(name) ? names.get(name) : { is: 'global', name };
}

function declaring(scope: Scope | undefined, name: string): Scope | undefined {
  return !scope || scope.names.has(name) ? scope : declaring(scope.outer, name);
}

function isOneOf(operators: ReadonlySet<string>, token: Token | undefined): boolean {
  return token !== undefined && token.type !== 'string' && operators.has(token.text);
}
