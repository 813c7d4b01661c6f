// Most suites build their subject once, in `beforeEach` or a helper, so their tests never name it. Such a variable may
// be changed on the way, which keeps these tests from being linked; but a reviewer still needs to see them.
import { groupBy } from '../../../../lib/collections/group-by.ts';
import type { TestCase } from '../../parsed-file.ts';
import { contains, innermost, type Span } from '../../tokens.ts';
import type { Module } from '../modules/module.ts';
import type { Binding } from '../syntax/scopes.ts';

/** Code that gives a name its value. */
interface Setter extends Span {
  readonly binding: Binding;
}

const settersOf = new WeakMap<Module, Setter[]>();

/** Where setup code stores this use's value in a variable: the tests that read it, each with the tokens that do. */
export function testsAfterSetup(module: Module, token: number): [TestCase, number[]][] {
  const { cases } = module.tests;
  if (cases.length === 0) return [];
  const setters = settersOf.get(module) ?? findSetters(module);
  settersOf.set(module, setters);
  const reads = setters
    .filter((setter) => contains(setter, token))
    .flatMap(({ binding }) => module.syntax.scopes.usesOf(binding));
  return [...groupBy(reads, (read) => innermost(cases, read))].flatMap(([test, tokens]) =>
    test && !test.isWholeFile ? [[test, tokens.sort((a, b) => a - b)]] : [],
  );
}

/** A declaration at the top level is left out: it is a step on the path, like any other. */
function findSetters(module: Module): Setter[] {
  const { variables, statements } = module.syntax;
  const setters: Setter[] = [];
  const add = ({ start, end }: Span, binding: Binding | undefined): void => {
    if (binding && !innermost(module.tests.cases, start)) setters.push({ start, end, binding });
  };
  const inner = (binding: Binding | undefined) => (binding?.scope.kind === 'module' ? undefined : binding);
  for (const { value, targets } of variables) for (const { binding } of targets) add(value, inner(binding));
  for (const one of statements) add(one, assignedName(module, one) ?? inner(functionName(module, one)));
  return setters;
}

function assignedName({ syntax: { tokens, scopes } }: Module, { start }: Span): Binding | undefined {
  return tokens.texts[start + 1] === '=' ? scopes.bindingOf(tokens.texts[start] ?? '', start) : undefined;
}

function functionName({ syntax: { tokens, functions } }: Module, { start }: Span): Binding | undefined {
  const outer = functions.get(start)?.scope.parent;
  return outer?.bindings?.get(tokens.texts[start + (tokens.texts[start] === 'async' ? 2 : 1)] ?? '');
}
