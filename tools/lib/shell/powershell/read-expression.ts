// Expressions are not taken apart. What matters is where one ends, and which commands it holds.
import type { Script, Word, WordPart } from '../syntax.ts';
import { scriptsIn, wordOf } from '../words.ts';
import { fileMethodCall, knownValueOf } from './known-values.ts';
import { literal, readString, readVariable } from './read-text.ts';
import type { PowerShellScanner } from './scanner.ts';

export const REDIRECT = /[1-6*]?>(?:>|&[12])?/y;
export const ASSIGNMENT_OPERATOR = /(?:[-+*/%]|\?\?)?=/y;

const NAME_OR_NUMBER = /[\p{L}\d_]+/uy;
const STEP = /\+\+|--/y;
const OPERATOR = /-[A-Za-z]+|[^\s;|&)}\],]/y;
const MEMBER_OPERATOR = /(?:\??\.|::)(?=[\p{L}_$'"(])/uy;
const FILE_METHOD = /\[(?:system\.)?io\.(?:file|directory)\]::\w+(?=\()/iy;

/** Reads up to the end of the line, a pipe, a redirect or `=`. In a list, a comma ends it and a line break does not. */
export function readExpression(scanner: PowerShellScanner, inList = false): Word | undefined {
  const start = scanner.position;
  const tokens: WordPart[][] = [];
  let end = start;
  let continues = false;
  for (;;) {
    if (inList || continues) scanner.skipLineBreaks();
    else scanner.skipBlanks();
    if (!inList && (scanner.look(REDIRECT) || scanner.look(ASSIGNMENT_OPERATOR))) break;
    const operand = readOperand(scanner) ?? readTypeOrName(scanner);
    const operator = operand ? undefined : (scanner.take(OPERATOR) ?? (inList ? undefined : scanner.take(/,/y)));
    if (!operand && !operator) break;
    tokens.push(operand ?? [literal(operator)]);
    continues = !operand;
    end = scanner.position;
  }
  if (tokens.length <= 1) return tokens[0] && wordOf(tokens[0]);
  const text = scanner.source.slice(start, end);
  return wordOf([{ type: 'computed', text, quoted: true, scripts: tokens.flatMap(scriptsIn) }]);
}

/** A string, a variable or something in brackets, with the members and indexes after it. */
export function readOperand(scanner: PowerShellScanner): WordPart[] | undefined {
  const start = scanner.position;
  const variable = readVariable(scanner);
  const parts = variable ? [variable] : (readString(scanner) ?? readBracketed(scanner));
  return parts && withMembers(scanner, start, parts);
}

/** Expressions between commas, up to the closer and past it: a method's arguments, an index, a type. */
export function readList(scanner: PowerShellScanner, closer: ')' | ']'): Word[] {
  const items: Word[] = [];
  scanner.nested(() => {
    do {
      const item = readExpression(scanner, true);
      if (item) items.push(item);
    } while (scanner.skip(','));
  });
  scanner.expect(closer);
  return items;
}

function readBracketed(scanner: PowerShellScanner): WordPart[] | undefined {
  const start = scanner.position;
  if (scanner.skip('@{')) return [scanner.computedSince(start, readHashtable(scanner))];
  if (scanner.skip('{')) return [scanner.computedSince(start, [scanner.state.readBody(scanner, '}')])];
  if (!scanner.take(/[$@]?\(/y)) return undefined;
  const script = scanner.state.readBody(scanner, ')');
  return [...(knownValueOf(script)?.parts ?? [scanner.computedSince(start, [script])])];
}

function readHashtable(scanner: PowerShellScanner): Script[] {
  const scripts: Script[] = [];
  scanner.nested(() => {
    for (scanner.skipLineBreaks(); ; scanner.skipLineBreaks()) {
      if (scanner.skip(';')) continue;
      const key = readExpression(scanner);
      if (!key || !scanner.skip('=')) return;
      for (const script of scriptsIn(key.parts)) scripts.push(script);
      scripts.push(scanner.state.readStatement(scanner));
    }
  });
  scanner.expect('}');
  return scripts;
}

function readTypeOrName(scanner: PowerShellScanner): WordPart[] | undefined {
  const start = scanner.position;
  const method = scanner.take(FILE_METHOD);
  if (method && scanner.skip('(')) {
    const call = fileMethodCall(method, readList(scanner, ')'));
    return withMembers(scanner, start, [scanner.computedSince(start, [call])]);
  }
  if (scanner.skip('[')) {
    return withMembers(scanner, start, [scanner.computedSince(start, scriptsOf(readList(scanner, ']')))]);
  }
  const name = scanner.take(NAME_OR_NUMBER) ?? scanner.take(STEP);
  if (name === undefined) return undefined;
  // An attribute, as in `[Parameter(Mandatory)]`.
  return [scanner.take(/ ?\(/y) ? scanner.computedSince(start, scriptsOf(readList(scanner, ')'))) : literal(name)];
}

function withMembers(scanner: PowerShellScanner, start: number, parts: WordPart[]): WordPart[] {
  const end = scanner.position;
  const members: Word[][] = [];
  for (;;) {
    if (scanner.skip('[')) members.push(readList(scanner, ']'));
    else if (scanner.take(MEMBER_OPERATOR)) members.push(readMember(scanner));
    else break;
  }
  if (scanner.position === end) return parts;
  return [scanner.computedSince(start, [...scriptsIn(parts), ...members.flatMap(scriptsOf)])];
}

function readMember(scanner: PowerShellScanner): Word[] {
  const isPlain = scanner.take(NAME_OR_NUMBER) ?? readVariable(scanner);
  const name = isPlain ? [] : (readString(scanner) ?? readBracketed(scanner) ?? []);
  return [wordOf(name), ...(scanner.skip('(') ? readList(scanner, ')') : [])];
}

function scriptsOf(words: readonly Word[]): Script[] {
  return words.flatMap(({ parts }) => scriptsIn(parts));
}
