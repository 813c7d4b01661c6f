import { processState } from '../../lib/process/identity.ts';
import { type Plan, stepCount, stepId } from './plan.ts';
import { type StepState, StepStates } from './step-states.ts';
import type { StoredJob } from './store.ts';

export interface JobStatus {
  readonly session: string;
  readonly state: 'done' | 'running' | 'interrupted' | 'failed' | 'refused';
  readonly steps_total: number;
  readonly steps_done: number;
  readonly steps_skipped: number;
  /** The steps that were begun or tried, and are not finished. */
  readonly open_steps: readonly OpenStep[];
}

export interface OpenStep {
  readonly id: string;
  readonly state: 'running' | 'interrupted' | 'failed' | 'refused';
  readonly exit_code?: number;
  readonly reason?: string;
}

export function statusOfStored({ plan, checkpoint, records, unsealed }: StoredJob): JobStatus {
  const steps = new StepStates(unsealed && unsealed.type !== 'decision' ? [...records, unsealed] : records);
  return statusOf(plan, steps, processState(checkpoint.runner) === 'running');
}

export function statusOf(plan: Plan, steps: StepStates, isRunning: boolean): JobStatus {
  const underWay = isRunning ? 'running' : 'interrupted';
  const open = steps
    .inState('begun', 'failed', 'refused')
    .map(([step, state]): OpenStep => ({ id: stepId(plan, step), ...describeOpen(state, underWay) }));
  const skipped = steps.inState('skipped').length;
  const stoppedBy = isRunning ? undefined : open[0]?.state;
  return {
    session: plan.session,
    state: steps.finished === stepCount(plan) ? 'done' : (stoppedBy ?? underWay),
    steps_total: stepCount(plan),
    steps_done: steps.finished - skipped,
    steps_skipped: skipped,
    open_steps: open,
  };
}

function describeOpen(step: StepState, underWay: OpenStep['state']): Omit<OpenStep, 'id'> {
  if (step.state === 'failed') return { state: 'failed', exit_code: step.exitCode };
  return step.state === 'refused' ? { state: 'refused', reason: step.reason } : { state: underWay };
}
