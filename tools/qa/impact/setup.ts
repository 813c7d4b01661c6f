// Most suites build their subject once, in `beforeEach` or a helper, so their tests never name it. Such a variable may
// be changed on the way, which keeps these tests from being linked; but a reviewer still needs to see them.
import { groupBy } from '../../lib/group-by.ts';
import type { Module } from '../modules/module.ts';
import type { Binding } from '../syntax/scopes.ts';
import type { TestCase } from '../syntax/test-cases.ts';
import { contains, innermost, type Span } from '../syntax/tokens.ts';

/** The tests that read a name which this use, outside any test, gives its value to; each with the tokens that do. */
export function testsAfterSetup(module: Module, token: number): [TestCase, number[]][] {
  const { cases } = module.tests;
  if (cases.length === 0) return [];
  const reads = namesSetBy(module, token).flatMap((binding) => module.syntax.scopes.usesOf(binding));
  return [...groupBy(reads, (read) => innermost(cases, read))].flatMap(([test, tokens]) =>
    test && test.scope.kind !== 'module' ? [[test, tokens.sort((a, b) => a - b)]] : [],
  );
}

/** A declaration at the top level is left out: it is a step on the path, like any other. */
function namesSetBy(module: Module, token: number): Binding[] {
  const { variables, statements } = module.syntax;
  const holders = variables.filter(({ value }) => contains(value, token)).flatMap(({ targets }) => targets);
  const around = statements.filter((statement) => contains(statement, token));
  const declared = [
    ...holders.map(({ binding }) => binding),
    ...around.flatMap((one) => functionName(module, one) ?? []),
  ];
  const assigned = around.flatMap((one) => assignedName(module, one) ?? []);
  return [...declared.filter(({ scope }) => scope.kind !== 'module'), ...assigned];
}

function assignedName({ syntax: { tokens, scopes } }: Module, { start }: Span): Binding | undefined {
  return tokens.texts[start + 1] === '=' ? scopes.bindingOf(tokens.texts[start] ?? '', start) : undefined;
}

function functionName({ syntax: { tokens, functions } }: Module, { start }: Span): Binding | undefined {
  const name = tokens.texts[start + (tokens.texts[start] === 'async' ? 2 : 1)] ?? '';
  return functions.get(start)?.scope.parent?.bindings?.get(name);
}
