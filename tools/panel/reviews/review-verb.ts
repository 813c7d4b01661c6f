import type { Call, Verb } from '../../lib/cli/verb.ts';
import { runTaskForOutcome } from '../../lib/tasks/run-task.ts';
import { REVIEW } from '../../review/verbs.ts';
import type { Panel } from '../panel.ts';
import { MAX_ANSWER_BYTES } from '../run-page-verb.ts';

export function runReviewVerb<Called extends Verb>(
  { surroundings }: Panel,
  verb: string,
  { signal, ...call }: Call<Called['options']> & { readonly input?: string; readonly signal?: AbortSignal },
): Promise<Awaited<ReturnType<Called['run']>>> {
  const options = { surroundings, signal, maxOutputBytes: MAX_ANSWER_BYTES };
  return runTaskForOutcome<Called>(REVIEW, { ...call, verb }, options);
}
