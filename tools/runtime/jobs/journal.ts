import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { commitRecords } from '../../lib/ledger/sealed-ledger.ts';
import { identifyProcess, type ProcessIdentity } from '../../lib/process/identity.ts';
import type { Sealed } from '../../lib/seal/seal.ts';
import { namingCure } from '../upkeep/cure.ts';
import { type Plan, stepCount } from './plan.ts';
import { StepStates } from './step-states.ts';
import { type Checkpoint, firstSealOf, type JobFiles, type JournalRecord, type StoredJob } from './store.ts';

/** A job, open for writing. Whoever opens it holds the job's lock. */
export class Journal {
  readonly files: JobFiles;
  readonly plan: Sealed<Plan>;
  readonly steps: StepStates;
  readonly #runner = identifyProcess();
  #end: LedgerEnd;

  constructor(files: JobFiles, { plan, checkpoint, records, unsealed }: StoredJob) {
    this.files = files;
    this.plan = plan;
    this.steps = new StepStates(records);
    this.#end = checkpoint.ledger;
    // A step begins only once its decision is sealed, so an unsealed decision is dropped. Any other record happened.
    if (unsealed && unsealed.type !== 'decision') {
      const { seq, hash, ...record } = unsealed;
      this.commit(record);
    }
  }

  /** Returns the record's `seq`, once it and the new checkpoint are on disk. */
  commit(record: JournalRecord): number {
    this.steps.apply(record, this.#end.records + 1);
    const checkpoint = checkpointOf(this.plan, this.steps, this.#runner);
    this.#end = namingCure(() => commitRecords(this.files.journal, this.#end, [record], checkpoint));
    return this.#end.records;
  }
}

export function checkpointOf(plan: Sealed<Plan>, steps: StepStates, runner: ProcessIdentity): Checkpoint {
  const counts = { steps_total: stepCount(plan), steps_finished: steps.finished };
  return { session: plan.session, plan_seal: firstSealOf(plan), ...counts, runner };
}
