import type { Home } from '../../lib/handoff-root.ts';
import { REPAIR_COMMAND } from '../../runtime/upkeep/cure.ts';
import { findRuntimeFaults, withoutCure } from '../../runtime/upkeep/damage.ts';
import type { Fault } from '../cures.ts';

export function checkRuntime(home: Home): Fault[] {
  return findRuntimeFaults(home).map((fault) => ({
    problem: withoutCure(fault),
    cure: fault.code === 'corrupt' ? `"${REPAIR_COMMAND}" mends it.` : 'Until then, the runtime cannot use that file.',
  }));
}
