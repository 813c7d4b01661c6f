import { KitError } from '../../lib/errors/errors.ts';
import { endTree } from '../../lib/process/end-tree.ts';
import type { ProcessIdentity } from '../../lib/process/identity.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { now, outcomeRecord } from '../records.ts';
import { recoverDrillStep } from './drill.ts';
import type { Journal } from './journal.ts';
import { stepId } from './plan.ts';
import { findSurvivors, stepMarker } from './survivors.ts';

const MAX_DOUBTS_SHOWN = 8;

/** What a person decided for the steps at which the job stopped. */
export type Remedy = 'retry' | 'skip';

/** Makes it safe to run every unfinished step. Throws `wrong_state` where only a person can say that it is. */
export async function recover(
  journal: Journal,
  lastRunner: ProcessIdentity,
  remedy: Remedy | undefined,
): Promise<void> {
  const { plan, steps } = journal;
  if (plan.kind === 'drill') {
    for (const [step, { decision }] of steps.inState('begun')) {
      const ending = recoverDrillStep(journal.files, step);
      if (ending) journal.commit({ step, ...outcomeRecord(decision, ending) });
    }
    return;
  }
  if (remedy === 'skip') {
    for (const [step] of steps.inState('begun', 'failed', 'refused'))
      journal.commit({ step, type: 'skip', time: now() });
    return;
  }
  const doubts: { readonly id: string; readonly why: string }[] = [];
  for (const [step, { decision, process }] of steps.inState('begun')) {
    const survivors = findSurvivors(stepMarker(plan.seal, decision), process, lastRunner);
    const why = describeDoubt(survivors, plan.steps[step - 1]?.idempotent === true);
    if (remedy === 'retry') await Promise.all((survivors ?? []).map((pid) => endTree(pid)));
    else if (why) doubts.push({ id: stepId(plan, step), why });
  }
  if (doubts.length === 0) return;
  const resume = commandLine(['handoff', 'runtime', 'resume', '--session', plan.session]);
  const lines = doubts.slice(0, MAX_DOUBTS_SHOWN).map(({ id, why }) => `Step "${id}" was caught mid-run, and ${why}.`);
  const choice = `Check what it did. Then "${resume} --retry" runs it again, and --skip goes on without it.`;
  throw new KitError('wrong_state', [...lines, choice].join('\n'), { interrupted: doubts.map(({ id }) => id) });
}

function describeDoubt(survivors: number[] | undefined, isIdempotent: boolean): string | undefined {
  if (survivors === undefined) return 'it cannot be told from here whether its process still runs';
  if (survivors.length > 0) return `its process still runs (pid ${survivors.join(', ')})`;
  return isIdempotent ? undefined : 'it is not marked idempotent';
}
