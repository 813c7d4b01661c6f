// Without types, a call of a method cannot be bound. So a path from a method runs through the uses of its class, and
// counts only if someone on the way names that method, or another that calls it.
import type { Module } from '../modules/module.ts';
import type { Unit } from '../syntax/outline.ts';
import { isMemberAccess, type Span } from '../syntax/tokens.ts';

/** The members of the same class or object that use this one, each with the tokens that name it. */
export function siblingUses(module: Module, unit: Unit): Map<Unit, number[]> {
  const { texts } = module.syntax.tokens;
  const uses = new Map<Unit, number[]>();
  for (const sibling of unit.member ? module.outline.membersOf(unit.declaration) : []) {
    const named = sibling === unit ? [] : accessesIn(module, sibling, new Set([unit.member?.name ?? '']));
    const onSelf = named.filter((token) => texts[token - 2] === 'this' || texts[token - 2] === unit.declaration.name);
    if (onSelf.length > 0) uses.set(sibling, onSelf);
  }
  return uses;
}

/** The names through which outside code can reach this member. `undefined` where any use of its owner does. */
export function entryNames(module: Module, unit: Unit): ReadonlySet<string> | undefined {
  const reached = new Set([unit]);
  for (const one of reached) {
    const isNamedByCallers =
      one.member && (one.member.isMethod || isOnlyAName(one)) && one.member.name !== 'constructor';
    if (!isNamedByCallers) return undefined;
    for (const sibling of siblingUses(module, one).keys()) reached.add(sibling);
  }
  return new Set([...reached].map(({ member }) => member?.name ?? ''));
}

/** The tokens in the span that read one of these members. */
export function accessesIn(module: Module, { start, end }: Span, names: ReadonlySet<string>): number[] {
  const { texts } = module.syntax.tokens;
  const found: number[] = [];
  for (let token = start; token < end; token++) {
    if (isMemberAccess(texts[token - 1]) && names.has(texts[token] ?? '')) found.push(token);
  }
  return found;
}

/** `{ total }` or `{ sum: total }`. */
function isOnlyAName({ member }: Unit): boolean {
  return member?.value !== undefined && member.name !== '...' && member.value.end === member.value.start + 1;
}
