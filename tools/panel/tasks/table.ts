import { capture, createSession, prepareDraft } from '../continuation/create.ts';
import { describeHandoff, proveHandoff } from '../handoffs/detail.ts';
import { listConversations, searchTurns } from '../handoffs/listing.ts';
import * as reviews from '../reviews/actions.ts';
import { readChanges } from '../reviews/changes.ts';
import { describeReview } from '../reviews/detail.ts';
import { saveSettings } from '../settings.ts';

/** Whatever may wait for a lock, run a program or read a whole store. Each takes and gives plain JSON. */
export const TASKS = {
  describeReview,
  readChanges,
  startReview: reviews.start,
  sendFeedback: reviews.feedback,
  sendRevision: reviews.revision,
  runReviewer: reviews.runReviewer,
  completeReview: reviews.complete,
  closeReview: reviews.close,
  reopenReview: reviews.reopen,
  listConversations,
  searchTurns,
  describeHandoff,
  proveHandoff,
  captureHandoff: capture,
  prepareDraft,
  createSession,
  saveSettings,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskAnswer<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
