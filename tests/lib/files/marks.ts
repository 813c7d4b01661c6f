import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { identifyProcess } from '../../../tools/lib/process/identity.ts';

const { pid, started, space } = identifyProcess();

/** Marks as other processes put them in the names of their files. */
export const MARKS = {
  living: `${pid}.${started}.${space}.other`,
  dead: `${spawnSync(process.execPath, ['--version']).pid}.1.${space}.other`,
  /** Of a process whose id has since gone to this one. */
  superseded: `${pid}.1.${space}.other`,
  /** Of a process in another container. */
  unseen: `${pid}.${started}.${'0'.repeat(12)}.other`,
};

export function backdate(file: string, seconds: number) {
  const then = Date.now() / 1000 - seconds;
  fs.utimesSync(file, then, then);
}
