import { type ProcessIdentity, processState } from '../../lib/process/identity.ts';
import { markedProcesses } from '../../lib/process/marked.ts';

/** Set for each step. It finds the step's descendants, and a process whose id a crash kept from being recorded. */
export const STEP_MARKER = 'HANDOFF_JOB_STEP';

export function stepMarker(planSeal: string, decision: number): string {
  return `${planSeal.slice(0, 16)}.${decision}`;
}

/** The processes of an interrupted step that still run. `undefined` where this machine cannot tell. */
export function findSurvivors(
  marker: string,
  started: ProcessIdentity | undefined,
  runner: ProcessIdentity,
): number[] | undefined {
  const state = processState(started ?? runner);
  const canSearch = process.platform === 'linux';
  if (state === 'unknown' || (!started && !canSearch)) return undefined;
  const recorded = started && state === 'running' ? [started.pid] : [];
  return [...new Set([...recorded, ...markedProcesses(STEP_MARKER, marker)])];
}
