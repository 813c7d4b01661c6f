import { KitError } from '../../lib/errors/errors.ts';
import { endTree } from '../../lib/process/end-tree.ts';
import type { ProcessIdentity } from '../../lib/process/identity.ts';
import { now, outcomeRecord } from '../log/records.ts';
import { recoverWorkLog, silentSuccess } from './drill.ts';
import type { Journal } from './journal.ts';
import { plannedStep, stepId } from './plan.ts';
import type { Begun } from './step-states.ts';
import { jobCommand } from './store.ts';
import { findSurvivors, stepMarker } from './survivors.ts';

const MAX_DOUBTS_SHOWN = 8;

/** What a person decided for the steps at which the job stopped. */
export type Remedy = 'retry' | 'skip';

export interface Recovery {
  readonly lastRunner: ProcessIdentity;
  readonly remedy: Remedy | undefined;
}

/** Makes it safe to run every unfinished step. Throws `wrong_state` where only a person can say that it is. */
export async function recover(journal: Journal, recovery: Recovery): Promise<void> {
  const { plan, steps } = journal;
  if (plan.kind === 'drill') {
    const written = recoverWorkLog(journal.files);
    for (const [step, { decision }] of steps.inState('begun')) {
      if (step <= written) journal.commit({ step, ...outcomeRecord(decision, silentSuccess(0)) });
    }
    return;
  }
  if (recovery.remedy === 'skip') {
    for (const [step] of steps.inState('begun', 'failed', 'refused'))
      journal.commit({ step, type: 'skip', time: now() });
    return;
  }
  const doubts: { readonly id: string; readonly why: string }[] = [];
  for (const [step, begun] of steps.inState('begun')) {
    const why = await clearForRerun(journal, step, begun, recovery);
    if (why) doubts.push({ id: stepId(plan, step), why });
  }
  if (doubts.length === 0) return;
  const lines = doubts.slice(0, MAX_DOUBTS_SHOWN).map(({ id, why }) => `Step "${id}" ${why}.`);
  const retry = jobCommand('resume', plan.session, '--retry');
  const choice = `Check what it did. Then "${retry}" runs it again, and --skip goes on without it.`;
  throw new KitError('wrong_state', [...lines, choice].join('\n'), { interrupted: doubts.map(({ id }) => id) });
}

/**
 * The steps that failed, were refused or were skipped. One that was skipped when caught mid-run may have done its
 * work, so it is taken only where `recover` would run it.
 */
export async function stepsToRetry(journal: Journal, recovery: Recovery): Promise<Set<number>> {
  const { steps } = journal;
  const chosen = new Set(steps.inState('failed', 'refused').map(([step]) => step));
  for (const [step, { setback }] of steps.inState('skipped')) {
    const doubt = setback.state === 'begun' && (await clearForRerun(journal, step, setback, recovery));
    if (!doubt) chosen.add(step);
  }
  return chosen;
}

/** Returns why the step must not simply run again, if it must not. */
async function clearForRerun(
  { plan }: Journal,
  step: number,
  { decision, process, isLost }: Begun,
  { lastRunner, remedy }: Recovery,
): Promise<string | undefined> {
  const survivors = findSurvivors(stepMarker(plan.seal, decision), process, lastRunner);
  if (remedy === 'retry') {
    await Promise.all((survivors ?? []).map((pid) => endTree(pid)));
    return undefined;
  }
  const why = describeDoubt(survivors, plannedStep(plan, step)?.idempotent === true);
  return why && `${isLost ? 'has lost its records, so it may have run' : 'was caught mid-run'}, and ${why}`;
}

function describeDoubt(survivors: number[] | undefined, isIdempotent: boolean): string | undefined {
  if (survivors === undefined) return 'it cannot be told from here whether its process still runs';
  if (survivors.length > 0) return `its process still runs (pid ${survivors.join(', ')})`;
  return isIdempotent ? undefined : 'it is not marked idempotent';
}
