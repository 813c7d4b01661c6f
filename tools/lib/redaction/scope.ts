// Text is redacted in readers, diffs and briefs that know nothing of a home. So the user's own rules are not passed
// down: they go with the work, through every call and await in it.
import { AsyncLocalStorage } from 'node:async_hooks';
import type { Surroundings } from '../places/user-folders.ts';
import type { OwnRules } from './own-rules.ts';

export interface Scope {
  readonly surroundings: Surroundings;
  /** Read at the first redaction. `null` where the user has none. */
  ownRules?: OwnRules | null;
}

/** A process can hold two copies of this module, and both must see one scope. */
const SHARED = Symbol.for('handoff-kit.redaction-scope');
const shared = globalThis as { [SHARED]?: AsyncLocalStorage<Scope> };
shared[SHARED] ??= new AsyncLocalStorage();
const scopes = shared[SHARED];

/** Whatever the work redacts, now or later, is redacted under the config of the user whose surroundings these are. */
export function redactingFor<T>(surroundings: Surroundings, work: () => T): T {
  return scopes.run({ surroundings }, work);
}

export function currentScope(): Scope | undefined {
  return scopes.getStore();
}
