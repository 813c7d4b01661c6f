// A step whose records are lost may have done its work. It must not pass for one that never ran.
import { countInRanges, type SeqRange, subtractRanges } from '../../lib/ledger/ranges.ts';
import { type Plan, stepCount } from '../jobs/plan.ts';
import { StepStates, tellsOfAStep } from '../jobs/step-states.ts';
import type { JournalRecord, StepRecord } from '../jobs/store.ts';
import { now } from '../log/records.ts';

/** A decision, and then a process or an outcome. */
const FEWEST_RECORDS_OF_A_RUN = 2;

export interface JournalLoss {
  /** The records that are missing or unproven. */
  readonly seqs: readonly SeqRange[];
  /** How many steps the checkpoint counts as finished, if it is intact. */
  readonly finished: number | undefined;
  /** Any number of records may have followed the last. */
  readonly mayGoFurther: boolean;
}

/** A `lost` record for each unfinished step that the lost records may have told of. */
export function recordsOfLostSteps(
  plan: Plan,
  kept: readonly (JournalRecord & { readonly seq: number })[],
  loss: JournalLoss,
): StepRecord[] {
  const steps = new StepStates(kept);
  const told = kept.flatMap((record) => (tellsOfAStep(record) ? record : []));
  const lastSeqs = new Map(told.map(({ step, seq }) => [step, seq]));
  const lostSince = (step: number): number => lostAfter(loss, lastSeqs.get(step) ?? 0);
  const finishedUnseen = loss.finished === undefined ? undefined : loss.finished - steps.finished;

  const reached = Math.min(stepCount(plan), furthestPossible(plan, told, loss, finishedUnseen ?? 0));
  const untold = Array.from({ length: reached }, (_, index) => index + 1).filter((step) => !lastSeqs.has(step));
  const overtaken = steps.inState('begun', 'failed', 'refused').filter(([step]) => lostSince(step) > 0);
  const recordsOf = (open: typeof overtaken, finished?: true): StepRecord[] =>
    [...untold, ...open.map(([step]) => step)].map((step) => ({ step, type: 'lost', time: now(), finished }));

  if (untold.length + overtaken.length === finishedUnseen) return recordsOf(overtaken, true);
  return recordsOf(
    overtaken.filter(([step, { state }]) => state === 'begun' || lostSince(step) >= FEWEST_RECORDS_OF_A_RUN),
  );
}

/** Steps begin in order, so the number of lost records bounds how far the job can have come. */
function furthestPossible(
  plan: Plan,
  told: readonly (StepRecord & { readonly seq: number })[],
  loss: JournalLoss,
  finishedUnseen: number,
): number {
  if (loss.mayGoFurther) return stepCount(plan);
  const furthestTold = told.reduce((high, { step }) => Math.max(high, step), 0);
  const lost = lostAfter(loss, 0);
  // Only one record is lost, and later ones survive. A step that it began would have left a second record, so none did.
  if (lost < FEWEST_RECORDS_OF_A_RUN && lostAfter(loss, told.at(-1)?.seq ?? 0) === 0) return furthestTold;

  // Each lost record may have begun a step, unless one that was running had to end first.
  const isOneAtATime = plan.kind === 'drill' || plan.jobs === 1;
  let furthest = lost - lostAfter(loss, told[0]?.seq ?? Number.POSITIVE_INFINITY);
  for (const [index, { step, seq, type }] of told.entries()) {
    const gap = lostAfter(loss, seq) - lostAfter(loss, told[index + 1]?.seq ?? Number.POSITIVE_INFINITY);
    furthest = Math.max(furthest, step) + Math.max(0, gap - Number(isOneAtATime && type === 'process'));
  }
  // A step that finished among the lost records used one of them for its outcome, which then began no other step.
  return Math.min(furthest, furthestTold + Math.max(0, lost - finishedUnseen));
}

function lostAfter({ seqs, mayGoFurther }: JournalLoss, seq: number): number {
  return mayGoFurther ? Number.POSITIVE_INFINITY : countInRanges(subtractRanges(seqs, [[0, seq]]));
}
