// The built-in job. Its one effect, a line in a file, can be looked for after a crash, which makes it exactly-once.
import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { PRIVATE_FILE } from '../../lib/files/atomic-write.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { Ending } from '../log/records.ts';
import type { JobFiles } from './store.ts';

export const DRILL_EXIT_CODE = 137;

export function workLog({ folder }: JobFiles): string {
  return path.join(folder, 'work.log');
}

export function performDrillStep(files: JobFiles, step: number): Ending {
  const startedAt = Date.now();
  const descriptor = fs.openSync(workLog(files), 'a', PRIVATE_FILE);
  try {
    fs.writeFileSync(descriptor, lineOf(step));
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
  return silentSuccess(Date.now() - startedAt);
}

/** Cuts off a line that a crash left half written. Returns the last step that has written its line. */
export function recoverWorkLog(files: JobFiles): number {
  const written = unlessMissing(() => fs.readFileSync(workLog(files), 'latin1')) ?? '';
  const wholeLines = written.lastIndexOf('\n') + 1;
  if (wholeLines < written.length) fs.truncateSync(workLog(files), wholeLines);
  return Number(/(\d+)\n$/.exec(written.slice(0, wholeLines))?.[1] ?? 0);
}

function lineOf(step: number): string {
  return `step ${step}\n`;
}

export function silentSuccess(duration_ms: number): Ending {
  return { exit_code: 0, duration_ms, stdout_sha256: sha256(''), stderr_sha256: sha256('') };
}
