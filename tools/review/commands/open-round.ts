import type { Io } from '../../lib/cli/io.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { reviewRound } from '../auto/review-round.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { ACTING_EXIT_CODES, showReview } from './common.ts';

export const NO_RUN_OPTION = {
  'no-run': { type: 'boolean', help: 'Leave the automatic reviewer for a later "run"' },
} as const;

export const OPENING_EXIT_CODES = {
  ...ACTING_EXIT_CODES,
  0: "Done, whatever the automatic reviewer's verdict",
  1: 'A read or write failed, or the automatic reviewer gave no verdict',
} as const;

/** What `start` and `revision` do once the round is open: have its automatic reviewer judge it, and print it. */
export async function finishOpening(
  io: Io,
  home: Home,
  opened: StoredReview & { readonly warnings: readonly string[] },
  noRun: boolean,
  extra: object = {},
): Promise<Outcome> {
  for (const warning of opened.warnings) io.warn(warning);
  if (noRun || !opened.review.reviewer || opened.review.status !== 'awaiting_qa') {
    return showReview(opened.review, extra);
  }
  try {
    const { review, failure } = await reviewRound(home, opened.folder, { onProgress: io.inform });
    if (!failure || review.closed) return showReview(review, extra);
    const message = `The reviewer gave no verdict. ${failure.text} "handoff-review run ${review.id}" tries the round again.`;
    io.inform(`handoff-review: ${message}`);
    return { ...showReview(review, { ...extra, ok: false, code: 'reviewer_failed', message }), exitCode: 1 };
  } catch (error) {
    // The round is open, and someone else has taken it up: a running loop, or another reviewer.
    if (!(error instanceof KitError) || error.code !== 'wrong_state') throw error;
    io.inform(error.message);
    return showReview(readReview(opened.folder).review, extra);
  }
}
