import path from 'node:path';
import { tryEach } from '../../lib/errors/best-effort.ts';
import type { KitError } from '../../lib/errors/errors.ts';
import { withLock } from '../../lib/files/lock.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { DAMAGED_FOLDER, keepAside } from '../../lib/ledger/keep-aside.ts';
import { replaceRecords, salvageSealedLedger } from '../../lib/ledger/mend.ts';
import { isStarted, jobFiles, listJobFiles, noSuchJob } from '../jobs/store.ts';
import { authorizationsFile, clearAuthorizations, readAuthorizations } from '../judging/authorizations.ts';
import { logFolder } from '../log/folder.ts';
import { changingLog, type LogRecord, verifyLog } from '../log/log.ts';
import { damageOf } from './damage.ts';
import type { RepairNote } from './notes.ts';
import { type JobRepair, repairJob } from './repair-job.ts';
import { markedRecords, repairNote } from './salvaged.ts';

export type Repair =
  | ({ readonly what: 'log' } & RepairNote)
  | ({ readonly what: 'job' } & JobRepair)
  | { readonly what: 'authorizations'; readonly damage: string; readonly kept_in: string };

export interface Repairs {
  readonly repaired: readonly Repair[];
  /** Why others were left as they are. */
  readonly faults: readonly KitError[];
}

/** Mends one job, or all that is damaged. What is sound is not written to, and one failure does not stop the rest. */
export function repairRuntime(home: Home, session: string | undefined): Repairs {
  const named = session === undefined ? undefined : jobFiles(home, session);
  if (named && !isStarted(named)) throw noSuchJob(named);
  const jobs = (named ? [named] : listJobFiles(home)).map((files) => (): Repair | undefined => {
    const repair = repairJob(home, files);
    return repair && { what: 'job', ...repair };
  });
  const attempts = named ? jobs : [() => repairLog(home), ...jobs, () => repairAuthorizations(home)];
  const { results, faults } = tryEach(attempts);
  return { repaired: results.filter((repair) => repair !== undefined), faults };
}

function repairLog(home: Home): Repair | undefined {
  if (!damageOf(() => verifyLog(home))) return undefined;
  return changingLog(home, (ledger, lock) => {
    // Another repair may have come first.
    const damage = damageOf(() => verifyLog(home));
    if (!damage) return undefined;
    const salvage = salvageSealedLedger<LogRecord>(ledger);
    const keptIn = keepAside([ledger.recordsFile, ledger.headFile], path.join(logFolder(home), DAMAGED_FOLDER));
    const note = repairNote(salvage, damage, keptIn);
    function* records(): Generator<object> {
      for (const record of markedRecords(salvage)) {
        lock.keepAlive();
        yield record;
      }
      yield { seq: salvage.records + 1, ...note };
    }
    replaceRecords(ledger, records());
    return { what: 'log', ...note };
  });
}

/** None is salvaged: a permission that cannot be proven is not given. */
function repairAuthorizations(home: Home): Repair | undefined {
  const findDamage = (): string | undefined => damageOf(() => readAuthorizations(home));
  if (!findDamage()) return undefined;
  const file = authorizationsFile(home);
  return withLock(`${file}.lock`, () => {
    const damage = findDamage();
    if (!damage) return undefined;
    const keptIn = keepAside([file], path.join(path.dirname(file), DAMAGED_FOLDER));
    clearAuthorizations(home);
    return { what: 'authorizations', damage, kept_in: keptIn };
  });
}
