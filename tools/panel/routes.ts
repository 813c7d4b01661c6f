// The whole API. The page takes its types from this table, so the two cannot drift apart.
import { previewContinuation, renderDraft, startContinuation } from './continuation/dialog.ts';
import { readTimelinePage, readWholeTurn } from './handoffs/timeline.ts';
import { route } from './http/route.ts';
import { readPulse } from './pulse.ts';
import { beginReview, listReviews, retryReviewer, reviseReview, showReview } from './reviews/handlers.ts';
import { readSettings } from './settings.ts';
import { acting, reading } from './tasks/run-task.ts';

export const ROUTES = {
  'GET /api/pulse': route('nothing', readPulse),

  'GET /api/reviews': route('scope', listReviews),
  'GET /api/review': route('reference', showReview),
  'GET /api/review/changes': route('changes', reading('readChanges')),
  'POST /api/review/start': route('reviewStart', beginReview),
  'POST /api/review/feedback': route('reference', acting('sendFeedback')),
  'POST /api/review/revision': route('reviewRevision', reviseReview),
  'POST /api/review/run': route('reference', retryReviewer),
  'POST /api/review/complete': route('reference', acting('completeReview')),
  'POST /api/review/close': route('reference', acting('closeReview')),
  'POST /api/review/reopen': route('reference', acting('reopenReview')),

  'GET /api/handoffs': route('scope', reading('listConversations')),
  'GET /api/search': route('search', reading('searchTurns')),
  'GET /api/handoff': route('reference', reading('describeHandoff')),
  'GET /api/handoff/proof': route('reference', reading('proveHandoff')),
  'GET /api/handoff/timeline': route('timeline', readTimelinePage),
  'GET /api/handoff/turn': route('turn', readWholeTurn),
  'POST /api/handoff/capture': route('reference', acting('captureHandoff')),

  'POST /api/continuation/preview': route('continuationPreview', previewContinuation),
  'POST /api/continuation/prompt': route('continuationStart', renderDraft),
  'POST /api/continuation/start': route('continuationStart', startContinuation),

  'GET /api/settings': route('nothing', readSettings),
  'POST /api/settings': route('settings', acting('saveSettings')),
};

export type Routes = typeof ROUTES;
