import { loadOwnRules } from '../config/config.ts';
import type { OwnRules } from './own-rules.ts';
import { currentScope } from './scope.ts';

/** Those of the user for whom the present work is done. They are read once, so they do not change under it. */
export function ownRulesInForce(): OwnRules | undefined {
  const scope = currentScope();
  if (scope && scope.ownRules === undefined) scope.ownRules = loadOwnRules(scope.surroundings) ?? null;
  return scope?.ownRules ?? undefined;
}
