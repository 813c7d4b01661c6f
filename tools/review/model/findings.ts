import type { FindingInput, Severity } from './events.ts';

/** The gravest first. */
export const SEVERITIES: readonly Severity[] = ['blocker', 'major', 'minor', 'nit'];
/** Of one round. */
export const MAX_FINDINGS = 10;

/** How many lines a finding covers after its first. */
export function furtherLinesOf({ line = 0, endLine = line }: FindingInput): number {
  return endLine - line;
}
