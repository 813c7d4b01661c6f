// The developer's buttons. Each runs the verb of handoff review that has its name.
import type { verb as close } from '../../review/commands/close.ts';
import type { verb as feedback } from '../../review/commands/feedback.ts';
import type { verb as revision } from '../../review/commands/revision.ts';
import type { verb as start } from '../../review/commands/start.ts';
import type { Resolution } from '../../review/model/events.ts';
import { requireFinding } from '../../review/model/guards.ts';
import type { ReviewView } from '../../review/report/view.ts';
import { locateReview } from '../../review/store/locate.ts';
import { readReview } from '../../review/store/read.ts';
import type { Reference } from '../http/requests.ts';
import type { Handler } from '../http/route.ts';
import type { Panel } from '../panel.ts';
import { runReviewVerb } from './review-verb.ts';

export interface StartInput {
  readonly goal?: string;
  readonly focus?: string;
  readonly criteria?: readonly string[];
  readonly checks?: readonly string[];
  readonly base?: string;
  readonly reviewer?: { readonly harness?: string; readonly model?: string; readonly effort?: string };
  readonly isNew?: boolean;
}

export interface RevisionInput extends Reference {
  readonly resolutions?: readonly Resolution[];
  readonly force?: boolean;
  readonly otherBranch?: boolean;
}

export interface OpenedRound extends Reference {
  readonly awaitsReviewer: boolean;
  readonly warnings: readonly string[];
}

/** Like a revision, it is called off when nobody waits for it any more: its checks are ended, and no round opens. */
export async function beginReview(
  panel: Panel,
  input: StartInput,
  abandoned: AbortSignal,
): Promise<OpenedRound & { reused: boolean }> {
  const { goal, focus = '', criteria, checks, base, reviewer: { harness, model, effort } = {}, isNew } = input;
  const { json, warnings } = await runReviewVerb<typeof start>(panel, 'start', {
    positionals: [focus],
    options: {
      goal,
      criterion: criteria,
      check: checks,
      base,
      reviewer: harness,
      model,
      effort,
      new: isNew,
      'no-run': true,
    },
    signal: abandoned,
  });
  return { ...handToReviewer(panel, json, warnings), reused: json.reused };
}

export async function reviseReview(
  panel: Panel,
  { id, resolutions = [], force, otherBranch }: RevisionInput,
  abandoned: AbortSignal,
): Promise<OpenedRound> {
  // The verb would read what follows an `=` in an id as the note. No finding's id has one, so this throws.
  const misread = resolutions.find(({ finding }) => finding.includes('='));
  if (misread) requireFinding(readReview(locateReview(panel.home(), id)).review, misread.finding);

  const resolve = resolutions.map(({ finding, note = '' }) => `${finding}=${note}`);
  const { json, warnings } = await runReviewVerb<typeof revision>(panel, 'revision', {
    positionals: [id],
    options: { resolve, force, 'other-branch': otherBranch, 'no-run': true },
    signal: abandoned,
  });
  return handToReviewer(panel, json, warnings);
}

export async function fetchFeedback(
  panel: Panel,
  { id }: Reference,
): Promise<Reference & { readonly message: string }> {
  const { json } = await runReviewVerb<typeof feedback>(panel, 'feedback', { positionals: [id] });
  return { id: json.id, message: json.message };
}

export function byReviewVerb(verb: 'complete' | 'close' | 'reopen'): Handler<Reference, Reference> {
  return async (panel, { id }) => ({
    id: (await runReviewVerb<typeof close>(panel, verb, { positionals: [id] })).json.id,
  });
}

/** The automatic reviewer takes minutes, so it is started apart from the verb, and no request waits for it. */
function handToReviewer(
  panel: Panel,
  { id, reviewer, status, link }: ReviewView,
  warnings: readonly string[],
): OpenedRound {
  const awaitsReviewer = reviewer !== null && status === 'awaiting_qa' && link !== 'closed';
  if (awaitsReviewer) void panel.reviewers.run(panel.surroundings, id);
  return { id, awaitsReviewer, warnings };
}
