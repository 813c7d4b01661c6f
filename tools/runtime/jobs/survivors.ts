import fs from 'node:fs';
import { type ProcessIdentity, processState } from '../../lib/process/identity.ts';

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
  return [...new Set([...recorded, ...(canSearch ? markedProcesses(marker) : [])])];
}

function markedProcesses(marker: string): number[] {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name));
  return pids.filter((pid) => environmentOf(pid).includes(`${STEP_MARKER}=${marker}\0`)).map(Number);
}

function environmentOf(pid: string): Buffer {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`);
  } catch {
    // It has ended, or it is another user's.
    return Buffer.alloc(0);
  }
}
