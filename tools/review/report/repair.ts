import { asRows } from '../../lib/text/printable.ts';
import { describeRepair } from '../model/wording.ts';
import type { RepairedReview } from '../repair/repair.ts';

export function repairText(result: RepairedReview): string {
  if (result.outcome === 'unchanged') return `${result.id} is not damaged.`;
  return asRows([
    result.outcome === 'repaired'
      ? `Repaired ${result.id}: ${describeRepair(result.repair)}.`
      : `Set ${result.id} aside: the event that started it is lost. "handoff review start" begins a new review.`,
    `Found: ${result.damage}.`,
    `The damaged files are kept in ${result.keptIn}`,
  ]);
}
