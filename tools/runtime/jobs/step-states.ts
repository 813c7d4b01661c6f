import type { ProcessIdentity } from '../../lib/process/identity.ts';
import type { Ending } from '../log/records.ts';
import type { RepairNote } from '../upkeep/notes.ts';
import type { JournalRecord, StepRecord } from './store.ts';

/** A step that has no state is pending. */
export type StepState = Done | { readonly state: 'skipped'; readonly setback: Setback } | Setback;

interface Done {
  readonly state: 'done';
  /** Only the checkpoint's count showed that it had finished. */
  readonly isLost?: true;
}

/** Why a step that was tried is not done. */
export type Setback =
  | { readonly state: 'failed'; readonly exitCode: number }
  | { readonly state: 'refused'; readonly reason: string }
  | Begun;

/** Not known to have ended by itself. */
export interface Begun {
  readonly state: 'begun';
  /** The `seq` of the record that let it begin. */
  readonly decision: number;
  readonly process?: ProcessIdentity;
  /** Records that may have told of it are lost. */
  readonly isLost?: true;
}

/** Where each step stands, by its number, as the journal tells it. */
export class StepStates {
  readonly repairs: RepairNote[] = [];
  readonly #states = new Map<number, StepState>();
  #finished = 0;

  constructor(records: Iterable<JournalRecord & { readonly seq: number }>) {
    for (const record of records) this.apply(record, record.seq);
  }

  get finished(): number {
    return this.#finished;
  }

  apply(record: JournalRecord, seq: number): void {
    if (record.type === 'repair') {
      const { type, time, damage, missing, unproven_records, end_unknown, kept_in } = record;
      this.repairs.push({ type, time, damage, missing, unproven_records, end_unknown, kept_in });
    }
    if (!tellsOfAStep(record)) return;
    // A skipped step can be taken up again.
    if (this.isFinished(record.step)) this.#finished--;
    this.#states.set(record.step, stateAfter(record, seq, this.#states.get(record.step)));
    if (this.isFinished(record.step)) this.#finished++;
  }

  isFinished(step: number): boolean {
    const state = this.#states.get(step)?.state;
    return state === 'done' || state === 'skipped';
  }

  /** The steps that are in one of these states, in the plan's order. */
  inState<Name extends StepState['state']>(...names: Name[]): [number, StepState & { state: Name }][] {
    const isWanted = (entry: [number, StepState]): entry is [number, StepState & { state: Name }] =>
      names.some((name) => name === entry[1].state);
    return [...this.#states].filter(isWanted).sort(([one], [other]) => one - other);
  }
}

/** A record that a repair could not prove is not trusted to say where a step stands. */
export function tellsOfAStep(record: JournalRecord): record is StepRecord {
  return 'step' in record && !record.unproven;
}

/** Ctrl-C cuts a step off at an unknown point, just as a crash does. */
export function wasCutOff({ stopped_by }: Ending): boolean {
  return stopped_by !== undefined && stopped_by !== 'timeout';
}

function stateAfter(record: StepRecord, seq: number, before: StepState | undefined): StepState {
  const begun = before?.state === 'begun' ? before : ({ state: 'begun', decision: seq } as const);
  switch (record.type) {
    case 'decision':
      return record.verdict === 'ALLOWED'
        ? { state: 'begun', decision: seq }
        : { state: 'refused', reason: record.reason };
    case 'process':
      return { ...begun, process: record.process };
    case 'lost':
      return record.finished ? { state: 'done', isLost: true } : { ...begun, isLost: true };
    case 'skip':
      return { state: 'skipped', setback: before?.state === 'failed' || before?.state === 'refused' ? before : begun };
    case 'outcome':
      if (wasCutOff(record)) return begun;
      return record.exit_code === 0 ? { state: 'done' } : { state: 'failed', exitCode: record.exit_code };
  }
}
