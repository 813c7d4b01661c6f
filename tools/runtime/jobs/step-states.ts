import type { LedgerRecord } from '../../lib/ledger/chain.ts';
import type { ProcessIdentity } from '../../lib/process/identity.ts';
import type { JournalRecord } from './store.ts';

/** A step that has no state is pending. */
export type StepState =
  | { readonly state: 'done' | 'skipped' }
  | { readonly state: 'failed'; readonly exitCode: number }
  | { readonly state: 'refused'; readonly reason: string }
  /** Begun, and not known to have ended by itself. `decision` is the `seq` of the record that let it begin. */
  | { readonly state: 'begun'; readonly decision: number; readonly process?: ProcessIdentity };

/** Where each step stands, by its number, as the journal tells it. */
export class StepStates {
  readonly #states = new Map<number, StepState>();
  #finished = 0;

  constructor(records: Iterable<LedgerRecord<JournalRecord>>) {
    for (const record of records) this.apply(record, record.seq);
  }

  get finished(): number {
    return this.#finished;
  }

  apply(record: JournalRecord, seq: number): void {
    this.#states.set(record.step, stateAfter(record, seq, this.#states.get(record.step)));
    if (this.isFinished(record.step)) this.#finished++;
  }

  isFinished(step: number): boolean {
    const state = this.#states.get(step)?.state;
    return state === 'done' || state === 'skipped';
  }

  /** The steps that are in one of these states. */
  inState<Name extends StepState['state']>(...names: Name[]): [number, StepState & { state: Name }][] {
    const isWanted = (entry: [number, StepState]): entry is [number, StepState & { state: Name }] =>
      names.some((name) => name === entry[1].state);
    return [...this.#states].filter(isWanted);
  }
}

function stateAfter(record: JournalRecord, seq: number, before: StepState | undefined): StepState {
  const begun = before?.state === 'begun' ? before : ({ state: 'begun', decision: seq } as const);
  switch (record.type) {
    case 'decision':
      return record.verdict === 'ALLOWED'
        ? { state: 'begun', decision: seq }
        : { state: 'refused', reason: record.reason };
    case 'process':
      return { ...begun, process: record.process };
    case 'skip':
      return { state: 'skipped' };
    case 'outcome':
      // Ctrl-C cuts a step off at an unknown point, just as a crash does.
      if (record.stopped_by !== undefined && record.stopped_by !== 'timeout') return begun;
      return record.exit_code === 0 ? { state: 'done' } : { state: 'failed', exitCode: record.exit_code };
  }
}
