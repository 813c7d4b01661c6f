const reviewActions = () => import('../reviews/actions.ts');
const handoffListing = () => import('../handoffs/listing.ts');
const handoffDetail = () => import('../handoffs/detail.ts');
const creation = () => import('../continuation/create.ts');

/**
 * Whatever may wait for a lock, run a program or read a whole store. Each takes and gives plain JSON, and loads only
 * its own code, since a process starts for every call.
 */
export const TASKS = {
  describeReview: async () => (await import('../reviews/detail.ts')).describeReview,
  readChanges: async () => (await import('../reviews/changes.ts')).readChanges,
  startReview: async () => (await reviewActions()).start,
  sendFeedback: async () => (await reviewActions()).feedback,
  sendRevision: async () => (await reviewActions()).revision,
  runReviewer: async () => (await reviewActions()).runReviewer,
  completeReview: async () => (await reviewActions()).complete,
  closeReview: async () => (await reviewActions()).close,
  reopenReview: async () => (await reviewActions()).reopen,
  listConversations: async () => (await handoffListing()).listConversations,
  searchTurns: async () => (await handoffListing()).searchTurns,
  describeHandoff: async () => (await handoffDetail()).describeHandoff,
  proveHandoff: async () => (await handoffDetail()).proveHandoff,
  captureHandoff: async () => (await creation()).capture,
  prepareDraft: async () => (await creation()).prepareDraft,
  createSession: async () => (await creation()).createSession,
  saveSettings: async () => (await import('../settings.ts')).saveSettings,
};

export type TaskName = keyof typeof TASKS;
type Task<Name extends TaskName> = Awaited<ReturnType<(typeof TASKS)[Name]>>;
export type TaskInput<Name extends TaskName> = Parameters<Task<Name>>[1];
export type TaskAnswer<Name extends TaskName> = Awaited<ReturnType<Task<Name>>>;
