import type { Io } from '../../lib/cli/io.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { reviewRound } from '../auto/review-round.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { ACTING_EXIT_CODES, type ShownReview, showReview } from './common.ts';

export const NO_RUN_OPTION = {
  'no-run': { type: 'boolean', help: 'Leave the automatic reviewer for a later "run"' },
  'no-summary': { type: 'boolean', help: 'Ask no harness for a summary this round, even with autoSummarize' },
} as const;

export const OPENING_EXIT_CODES = {
  ...ACTING_EXIT_CODES,
  0: "Done, whatever the automatic reviewer's verdict",
  1: 'A read or write failed, or the automatic reviewer gave no verdict',
} as const;

/** What `start` and `revision` do once the round is open: have its automatic reviewer judge it, and print it. */
export async function finishOpening<Extra extends object>(
  io: Io,
  home: Home,
  opened: StoredReview & Warned,
  noRun: boolean,
  extra: Extra,
): Promise<ShownReview<Extra> & Warned> {
  const { review, folder, warnings } = opened;
  for (const warning of warnings) io.warn(warning);
  const isJudgedNow = !noRun && review.reviewer && review.status === 'awaiting_qa';
  return { ...(isJudgedNow ? await judge(io, home, folder, extra) : showReview(review, extra)), warnings };
}

interface Warned {
  readonly warnings: readonly string[];
}

async function judge<Extra extends object>(
  io: Io,
  home: Home,
  folder: string,
  extra: Extra,
): Promise<ShownReview<Extra>> {
  try {
    const { review, failure } = await reviewRound(home, folder, { onProgress: io.inform });
    if (!failure || review.closed) return showReview(review, extra);
    const message = `The reviewer gave no verdict. ${failure.text} "handoff review run ${review.id}" tries the round again.`;
    io.inform(`handoff-review: ${message}`);
    return { ...showReview(review, { ...extra, ok: false, code: 'reviewer_failed', message }), exitCode: 1 };
  } catch (error) {
    // The round is open, and someone else has taken it up: a running loop, or another reviewer.
    if (!(error instanceof KitError) || error.code !== 'wrong_state') throw error;
    io.inform(error.message);
    return showReview(readReview(folder).review, extra);
  }
}
