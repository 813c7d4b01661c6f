import type { Home } from '../../lib/handoff-root.ts';
import type { Fault } from '../cures.ts';
import { damagedChoices, damagedHandoffs, damagedRelays, damagedReviews } from './damage.ts';
import { checkRuntime } from './runtime-check.ts';

/** Looks through one kind of stored thing, and only reads. Each fault's cure names the command that mends it. */
type StoreCheck = (home: Home) => readonly Fault[];

const STORE_CHECKS: readonly StoreCheck[] = [
  damagedHandoffs,
  damagedRelays,
  damagedReviews,
  checkRuntime,
  damagedChoices,
];

/** Whatever is damaged under the root, in the state folder and among the user's choices. */
export function checkStore(home: Home): Fault[] {
  return STORE_CHECKS.flatMap((check) => check(home));
}
