import type { Home } from '../../lib/handoff-root.ts';
import { loadPolicies, policyWarnings } from '../../runtime/policy/policy.ts';
import type { Fault } from '../cures.ts';
import { unreadable } from './settings-check.ts';

/** A policy that cannot be read is a fault. One that drops the default's rules may be as the user wants it. */
export function checkPolicy(home: Home): { faults: Fault[]; warnings: string[] } {
  try {
    return { faults: [], warnings: policyWarnings(loadPolicies(home)) };
  } catch (error) {
    return { faults: [unreadable(error)], warnings: [] };
  }
}
