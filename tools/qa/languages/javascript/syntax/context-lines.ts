import { linesIfShort, linesIn } from '../../../evidence/line-numbers.ts';
import { MAX_CONDITION_LINES } from '../../../limits.ts';
import { countBelow, innermost, Kind, openerAround, partnerOf, type Span } from '../../tokens.ts';
import type { Module } from '../modules/module.ts';
import type { Scope } from './scopes.ts';

const HAS_A_HEAD = /^(?:if|while|for|switch)$/;

const MAX_STEPS_TO_BLOCK = 200;

/** The lines without which this token cannot be judged: all of its condition, or of its statement if that is short. */
export function statementLines(module: Module, token: number): number[] {
  const statement = innermost(module.syntax.statements, token);
  if (!statement) return [];
  const condition = conditionAround(module, statement, token);
  if (!condition) return linesIfShort(module.linesOf(statement));
  const lines = linesIn(module.linesOf(condition));
  return lines.length <= MAX_CONDITION_LINES ? lines : [];
}

/** For a changed line, also the `if` or `catch` whose block it stands in. */
export function contextOfLine(module: Module, line: number): number[] {
  const { tokens } = module.syntax;
  const token = countBelow(tokens.lines, line);
  if (tokens.lines[token] !== line) return [];
  const block = openerAround(tokens, token, MAX_STEPS_TO_BLOCK);
  const keyword = tokens.kinds[block - 1] === Kind.close ? partnerOf(tokens, block - 1) - 1 : block - 1;
  const isBranch = tokens.texts[block] === '{' && /^(?:if|else|catch|finally)$/.test(tokens.texts[keyword] ?? '');
  const head = isBranch ? linesIfShort(module.linesOf({ start: keyword, end: block + 1 })) : [];
  return [...head, ...statementLines(module, token)];
}

/** Where the innermost function around this line begins. */
export function functionLineAround(module: Module, line: number): number | undefined {
  const { tokens, scopes } = module.syntax;
  let scope: Scope | undefined = scopes.scopeAt(countBelow(tokens.lines, line));
  while (scope && scope.kind !== 'function') scope = scope.parent;
  return scope && module.lineOf(scope.start);
}

/** The parentheses after `if`, `else if`, `while` and the like, if they or their keyword hold the token. */
function conditionAround({ syntax: { tokens } }: Module, statement: Span, token: number): Span | undefined {
  if (!HAS_A_HEAD.test(tokens.texts[statement.start] ?? '')) return undefined;
  for (let at = statement.start; at < statement.end; at = Math.max(at, partnerOf(tokens, at)) + 1) {
    const isHead = HAS_A_HEAD.test(tokens.texts[at] ?? '') && tokens.texts[at + 1] === '(';
    if (isHead && token <= partnerOf(tokens, at + 1)) return { start: at, end: partnerOf(tokens, at + 1) + 1 };
  }
  return undefined;
}
