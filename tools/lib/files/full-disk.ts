import fs from 'node:fs';
import { bestEffort } from '../errors/best-effort.ts';

/** A program that fails removes what it has half written, so a full disk is seldom found with no byte free. */
const NEARLY_FULL_BYTES = 1 << 20;

/** Whether a write in this folder may have failed for lack of room. Node before 18.15 cannot tell. */
export function isNearlyFull(folder: string): boolean {
  const disk = bestEffort(() => fs.statfsSync?.(folder));
  // Some network file systems report no size at all.
  return disk !== undefined && disk.blocks > 0 && disk.bavail * disk.bsize < NEARLY_FULL_BYTES;
}
