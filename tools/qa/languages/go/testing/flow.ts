// Where a value goes inside a test: into variables, and into what a call may change.

import { groupBy } from '../../../../lib/collections/group-by.ts';
import type { TestCase } from '../../parsed-file.ts';
import { contains, countBelow, innermost, itemsOf, openerAround, type Span, spanHolding } from '../../tokens.ts';
import type { GoFile } from '../go-file.ts';
import type { Assignment } from '../syntax/facts.ts';
import { isAsserter } from './assertions.ts';
import { isReceiver, lastCallOf } from './testers.ts';

/** Of one variable, after one assignment. */
const MAX_LATER_USES = 100;

/** By the token of each name that is assigned to. */
const targetsOf = new WeakMap<GoFile, Map<number, (Assignment['targets'][number] & { end: number })[]>>();

/** The later uses, in this test, of the variables that get the value which is used here. */
export function flowsTo(module: GoFile, test: TestCase, use: number): number[] {
  const assignment = innermost(module.facts.assignments, use, test.end);
  const assigned = assignment && contains(assignment.value, use) ? assignment.targets : [];
  return [
    ...assigned.flatMap(({ token }) => laterUses(module, test, token, assignment?.end ?? use)),
    ...changedByCall(module, use).flatMap((token) => laterUses(module, test, token, Math.max(token, use) + 1)),
  ];
}

/** A call may fill what it gets a pointer to. One whose result is dropped is made for what it does to its operands. */
function changedByCall(module: GoFile, use: number): number[] {
  const { tokens, facts, statements, tests } = module;
  const opener = tokens.texts[use + 1] === '(' ? use + 1 : openerAround(tokens, use);
  const items = tokens.texts[opener] === '(' ? itemsOf(tokens, opener) : [];
  const pointers = opener === use + 1 ? items.filter((item) => isPointerVariable(module, item)) : [];
  const filled = [
    ...items.filter(({ start }) => tokens.texts[start] === '&').map(({ start }) => start + 1),
    ...pointers.map(({ start }) => start),
  ];
  const call = innermost(facts.callStatements, use, innermost(statements, use)?.end);
  if (!call || spanHolding(tests.assertions, use)) return filled;
  const last = lastCallOf(module, call);
  const operands = use <= last.nameToken ? last.items.filter(isOneToken).map(({ start }) => start) : [];
  const isFieldOfSuite = isReceiver(module, call.start) && last.nameToken > call.start + 2;
  const changed = [call.start, ...operands].filter((token) => !isAsserter(module, token));
  return [...filled, ...changed, ...(isFieldOfSuite ? [call.start] : [])];
}

/** Up to where the variable surely gets another value. Of a suite, only the uses of the same field. */
function laterUses(module: GoFile, test: TestCase, variable: number, from: number): number[] {
  const { tokens, facts } = module;
  const uses = facts.locals.get(variable)?.uses ?? [];
  const field = isReceiver(module, variable) ? tokens.texts[variable + 2] : undefined;
  const first = countBelow(uses, from);
  const later: number[] = [];
  let end = test.end;
  for (const use of uses.slice(first, first + MAX_LATER_USES)) {
    const target = targetAt(module, use);
    if (target?.isWhole && isAlwaysReached(module, variable, use)) end = Math.min(end, target.end);
    if (use < end && !target && (field === undefined || tokens.texts[use + 2] === field)) later.push(use);
  }
  return later;
}

function targetAt(module: GoFile, token: number): { isWhole: boolean; end: number } | undefined {
  const all = () => module.facts.assignments.flatMap(({ targets, end }) => targets.map((one) => ({ ...one, end })));
  const known = targetsOf.get(module) ?? groupBy(all(), (target) => target.token);
  targetsOf.set(module, known);
  return known.get(token)?.[0];
}

/** Whether the later token lies in no branch that the earlier one is outside of. */
function isAlwaysReached({ facts }: GoFile, earlier: number, later: number): boolean {
  return (innermost(facts.blocks, later)?.start ?? 0) <= earlier;
}

/** As `out` is after `out := new(bytes.Buffer)`. */
function isPointerVariable({ tokens, facts }: GoFile, item: Span): boolean {
  const value = isOneToken(item) ? facts.locals.get(item.start)?.value : undefined;
  return value !== undefined && /^(?:&|new)$/.test(tokens.texts[value.start] ?? '');
}

function isOneToken({ start, end }: Span): boolean {
  return end === start + 1;
}
