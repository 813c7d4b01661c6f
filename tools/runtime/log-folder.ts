// Apart from the log itself, so that guarding this folder does not load the ledger.
import path from 'node:path';
import type { Home } from '../lib/handoff-root.ts';

export const LOG_FOLDER = 'log';

export function logFolder({ stateFolder }: Home): string {
  return path.join(stateFolder, LOG_FOLDER);
}
