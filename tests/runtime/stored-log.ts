import { findHome } from '../../tools/lib/handoff-root.ts';
import { replaceRecords } from '../../tools/lib/ledger/mend.ts';
import { logLedger } from '../../tools/runtime/log/folder.ts';
import { readLog } from '../../tools/runtime/log/log.ts';
import type { Sandbox } from '../support/sandbox.ts';

export const LONG_AGO = '2001-01-01T00:00:00.000Z';

export const recordsOf = ({ surroundings }: Pick<Sandbox, 'surroundings'>) => readLog(findHome(surroundings));

/** Seals the log as if its records had been written so. */
export function restateLog(place: Pick<Sandbox, 'surroundings'>, change: (record) => object) {
  const records = recordsOf(place).map((record) => ({ ...record, ...change(record) }));
  replaceRecords(logLedger(findHome(place.surroundings)), records);
}
