// The buttons of a person who reviews in the page. Each runs its verb of handoff review under that person's name.
import { oneLine } from '../../lib/text/printable.ts';
import type { verb as claim } from '../../review/commands/claim.ts';
import type { verb as fail } from '../../review/commands/fail.ts';
import type { verb as pass } from '../../review/commands/pass.ts';
import type { verb as release } from '../../review/commands/release.ts';
import type { verb as waive } from '../../review/commands/waive.ts';
import type { CriterionEvidence } from '../../review/model/criteria.ts';
import type { FindingInput } from '../../review/model/events.ts';
import { refuseAuthor } from '../../review/model/guards.ts';
import { locateReview } from '../../review/store/locate.ts';
import { readReview } from '../../review/store/read.ts';
import { actNow } from '../../review/store/write.ts';
import type { Reference } from '../http/requests.ts';
import type { Panel } from '../panel.ts';
import { runReviewVerb } from './review-verb.ts';

interface ByReviewer extends Reference {
  readonly reviewer: string;
}

interface VerdictInput extends ByReviewer {
  /** The round that was read. If the review has moved on, the verdict is refused. */
  readonly round: number;
  readonly notes?: string;
}

/** Answers with the name as it is stored. */
export async function claimRound(
  panel: Panel,
  { id, reviewer, takesOver }: ByReviewer & { readonly takesOver?: boolean },
): Promise<{ readonly reviewer: string }> {
  const { review } = readReview(locateReview(panel.home(), id));
  if (takesOver && review.claim) {
    // Checked first, so that the claim is not released for someone who could not take it.
    refuseAuthor(review, 'claim', actNow(oneLine(reviewer)));
    await runReviewVerb<typeof release>(panel, 'release', {
      positionals: [id],
      options: { as: reviewer, force: true },
    });
  }
  const { json } = await runReviewVerb<typeof claim>(panel, 'claim', { positionals: [id], options: { as: reviewer } });
  return { reviewer: json.claim?.reviewer ?? reviewer };
}

export async function releaseRound(panel: Panel, { id, reviewer }: ByReviewer): Promise<Reference> {
  await runReviewVerb<typeof release>(panel, 'release', { positionals: [id], options: { as: reviewer } });
  return { id };
}

export async function passRound(
  panel: Panel,
  { id, reviewer, round, notes, verified = [] }: VerdictInput & { readonly verified?: readonly CriterionEvidence[] },
): Promise<Reference> {
  const written = verified.map(({ criterion, evidence }) => `${criterion}=${evidence}`);
  const options = { as: reviewer, round, notes, verified: written };
  await runReviewVerb<typeof pass>(panel, 'pass', { positionals: [id], options });
  return { id };
}

export async function failRound(
  panel: Panel,
  input: VerdictInput & { readonly findings?: readonly FindingInput[]; readonly reopen?: readonly string[] },
): Promise<Reference> {
  const { id, reviewer, round, notes, findings = [], reopen } = input;
  const options = { as: reviewer, round, notes, reopen, findings: '-' };
  await runReviewVerb<typeof fail>(panel, 'fail', { positionals: [id], options, input: JSON.stringify(findings) });
  return { id };
}

export async function waiveOne(
  panel: Panel,
  { id, reviewer, finding, note }: ByReviewer & { readonly finding: string; readonly note: string },
): Promise<Reference> {
  await runReviewVerb<typeof waive>(panel, 'waive', { positionals: [id, finding], options: { as: reviewer, note } });
  return { id };
}
