import { processState } from '../../lib/process/identity.ts';
import { redactCommand } from '../log/records.ts';
import type { RepairNote } from '../upkeep/notes.ts';
import { type Plan, plannedStep, stepCount, stepId } from './plan.ts';
import { type Setback, StepStates } from './step-states.ts';
import { recordsThatHappened, type StoredJob } from './store.ts';

export interface JobStatus {
  readonly session: string;
  readonly state: 'done' | OpenStep['state'];
  readonly steps_total: number;
  readonly steps_done: number;
  readonly steps_skipped: number;
  /** Those that were never tried. */
  readonly steps_pending: number;
  /** The steps that were begun or tried, and are not finished. */
  readonly open_steps: readonly OpenStep[];
  /** Those of them that failed or were refused. */
  readonly failed_steps: readonly NamedStep[];
  /** Each in the state in which it was skipped. */
  readonly skipped_steps: readonly NamedStep[];
  /** Only for a job that was repaired. */
  readonly repairs?: readonly RepairNote[];
  /** The ids of steps that count as done, though their records are lost: they were done, or else skipped. */
  readonly unproven_steps?: readonly string[];
}

export interface OpenStep {
  readonly id: string;
  readonly state: 'running' | 'interrupted' | 'failed' | 'refused';
  readonly exit_code?: number;
  readonly reason?: string;
}

/** A list's ids are line numbers, so only the command says which item it is. It is redacted. */
export type NamedStep = OpenStep & { readonly command?: readonly string[] };

export function statusOfStored(stored: StoredJob): JobStatus {
  const steps = new StepStates(recordsThatHappened(stored));
  return statusOf(stored.plan, steps, processState(stored.checkpoint.runner) === 'running');
}

export function statusOf(plan: Plan, steps: StepStates, isRunning: boolean): JobStatus {
  const underWay = isRunning ? 'running' : 'interrupted';
  const open = steps
    .inState('begun', 'failed', 'refused')
    .map(([step, state]): OpenStep => ({ id: stepId(plan, step), ...describeSetback(state, underWay) }));
  const skipped = steps.inState('skipped').map(([step, { setback }]) => nameStep(plan, step, setback));
  const unproven = steps.inState('done').flatMap(([step, { isLost }]) => (isLost ? stepId(plan, step) : []));
  const pending = stepCount(plan) - steps.finished - open.length;
  // A job that goes past failures was not stopped by one.
  const wasCutOff = plan.keep_going && (pending > 0 || steps.inState('begun').length > 0);
  const stoppedBy = isRunning || wasCutOff ? undefined : open[0]?.state;
  return {
    session: plan.session,
    state: steps.finished === stepCount(plan) ? 'done' : (stoppedBy ?? underWay),
    steps_total: stepCount(plan),
    steps_done: steps.finished - skipped.length,
    steps_skipped: skipped.length,
    steps_pending: pending,
    open_steps: open,
    failed_steps: steps.inState('failed', 'refused').map(([step, state]) => nameStep(plan, step, state)),
    skipped_steps: skipped,
    ...(steps.repairs.length > 0 && { repairs: steps.repairs, unproven_steps: unproven }),
  };
}

function nameStep(plan: Plan, step: number, setback: Setback): NamedStep {
  const command = plannedStep(plan, step)?.command;
  return {
    id: stepId(plan, step),
    ...describeSetback(setback, 'interrupted'),
    command: command && redactCommand(command),
  };
}

function describeSetback(step: Setback, underWay: OpenStep['state']): Omit<OpenStep, 'id'> {
  if (step.state === 'failed') return { state: 'failed', exit_code: step.exitCode };
  if (step.state === 'refused') return { state: 'refused', reason: step.reason };
  return step.isLost
    ? { state: 'interrupted', reason: 'It may have run, but its records are lost.' }
    : { state: underWay };
}
