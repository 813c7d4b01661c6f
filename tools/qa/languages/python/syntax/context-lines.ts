import { linesIfShort, linesIn } from '../../../evidence/line-numbers.ts';
import { MAX_CONDITION_LINES } from '../../../limits.ts';
import { countBelow, innermost } from '../../tokens.ts';
import type { Module } from '../module.ts';

const HAS_A_CONDITION = /^(?:if|elif|while)$/;
const IS_A_BRANCH = /^(?:if|elif|else|except|finally|case)$/;

export function statementLines(module: Module, token: number): number[] {
  const statement = module.statementAt(token);
  if (!statement) return [];
  const range = module.linesOf(statement);
  const isCondition = HAS_A_CONDITION.test(module.tokens.texts[statement.start] ?? '');
  return isCondition && range.last - range.first < MAX_CONDITION_LINES ? linesIn(range) : linesIfShort(range);
}

export function contextOfLine(module: Module, line: number): number[] {
  const { tokens, blocks } = module.syntax;
  const token = countBelow(tokens.lines, line);
  if (tokens.lines[token] !== line) return [];
  const block = innermost(blocks, token);
  const isBranch = block && IS_A_BRANCH.test(tokens.texts[block.start] ?? '');
  const head = isBranch ? linesIfShort(module.linesOf({ start: block.start, end: block.bodyStart })) : [];
  return [...head, ...statementLines(module, token)];
}
