import { type RepairResult, repairHandoff } from '../../handoff/repair/repair.ts';
import { describeLoss } from '../../handoff/store/loss.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Reference } from '../http/requests.ts';

export interface Repaired extends Pick<RepairResult, 'status' | 'keptIn'> {
  /** What could not be given back. */
  readonly loss: string | null;
  readonly warnings: readonly string[];
}

export async function repair(home: Home, { id }: Reference): Promise<Repaired> {
  const warnings: string[] = [];
  const { status, keptIn, loss } = await repairHandoff(home, id, { warn: (message) => warnings.push(message) });
  return { status, keptIn, loss: loss && describeLoss(loss), warnings };
}
