// Apart from the log itself, so that guarding this folder does not load the ledger.
import path from 'node:path';
import type { Home } from '../../lib/handoff-root.ts';
import type { SealedLedger } from '../../lib/ledger/sealed-ledger.ts';

export const LOG_FOLDER = 'log';

export function logFolder({ stateFolder }: Home): string {
  return path.join(stateFolder, LOG_FOLDER);
}

export function logLedger(home: Home): SealedLedger {
  const folder = logFolder(home);
  return {
    format: 'handoff-kit.runtime-log',
    version: 1,
    recordsFile: path.join(folder, 'records.jsonl'),
    headFile: path.join(folder, 'head.json'),
  };
}
