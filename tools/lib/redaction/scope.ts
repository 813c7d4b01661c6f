// Text is redacted in readers, diffs and briefs that know nothing of a home. So the user's own rules are not passed
// down: they go with the work, through every call and await in it.
import type { AsyncLocalStorage } from 'node:async_hooks';
import type { Surroundings } from '../places/user-folders.ts';
import { nodeAsyncHooks } from '../process/slow-builtins.ts';
import type { OwnRules } from './own-rules.ts';

export interface Scope {
  readonly surroundings: Surroundings;
  /** Read at the first redaction. `null` where the user has none. */
  ownRules?: OwnRules | null;
}

/** A process can hold two copies of this module, and both must see one scope. */
const SHARED = Symbol.for('handoff-kit.redaction-scope');
const shared = globalThis as { [SHARED]?: AsyncLocalStorage<Scope> };

/** Whatever the work redacts, now or later, is redacted under the config of the user whose surroundings these are. */
export function redactingFor<T>(surroundings: Surroundings, work: () => T): T {
  shared[SHARED] ??= new (nodeAsyncHooks().AsyncLocalStorage)();
  return shared[SHARED].run({ surroundings }, work);
}

export function currentScope(): Scope | undefined {
  return shared[SHARED]?.getStore();
}
