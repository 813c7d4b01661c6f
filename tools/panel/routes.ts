// The whole API. The page takes its types from this table, so the two cannot drift apart.
import { previewContinuation, renderDraft, startContinuation } from './continuation/dialog.ts';
import { showHandoff } from './handoffs/handlers.ts';
import { readTimelinePage, readWholeTurn } from './handoffs/timeline.ts';
import { route } from './http/route.ts';
import { readPulse } from './pulse.ts';
import { beginReview, byReviewVerb, fetchFeedback, reviseReview } from './reviews/buttons.ts';
import { listReviews, retryReviewer, showReview } from './reviews/handlers.ts';
import { claimRound, failRound, passRound, releaseRound, waiveOne } from './reviews/reviewer-buttons.ts';
import { byPageVerb } from './run-page-verb.ts';
import { readSettings } from './settings.ts';

export const ROUTES = {
  'GET /api/pulse': route('nothing', readPulse),
  'GET /api/landing': route('nothing', byPageVerb('choose-landing')),

  'GET /api/reviews': route('scope', listReviews),
  'GET /api/review': route('reference', showReview),
  'GET /api/review/changes': route('changes', byPageVerb('read-changes')),
  'GET /api/review/lines': route('lines', byPageVerb('read-lines')),
  'POST /api/review/start': route('reviewStart', beginReview),
  'POST /api/review/feedback': route('reference', fetchFeedback),
  'POST /api/review/revision': route('reviewRevision', reviseReview),
  'POST /api/review/run': route('reference', retryReviewer),
  'POST /api/review/complete': route('reference', byReviewVerb('complete')),
  'POST /api/review/close': route('reference', byReviewVerb('close')),
  'POST /api/review/reopen': route('reference', byReviewVerb('reopen')),
  'POST /api/review/claim': route('reviewClaim', claimRound),
  'POST /api/review/release': route('reviewRelease', releaseRound),
  'POST /api/review/pass': route('reviewPass', passRound),
  'POST /api/review/fail': route('reviewFail', failRound),
  'POST /api/review/waive': route('reviewWaive', waiveOne),

  'GET /api/handoffs': route('scope', byPageVerb('list-conversations')),
  'GET /api/find': route('find', byPageVerb('find-conversations')),
  'GET /api/search': route('search', byPageVerb('search-turns')),
  'GET /api/handoff': route('reference', showHandoff),
  'GET /api/handoff/proof': route('reference', byPageVerb('prove-handoff')),
  'GET /api/handoff/timeline': route('timeline', readTimelinePage),
  'GET /api/handoff/turn': route('turn', readWholeTurn),
  'POST /api/handoff/capture': route('reference', byPageVerb('capture-handoff')),
  'POST /api/handoff/repair': route('reference', byPageVerb('repair-handoff')),
  'GET /api/session/timeline': route('timeline', byPageVerb('read-uncaptured-page')),
  'GET /api/session/turn': route('turn', byPageVerb('read-uncaptured-turn')),

  'POST /api/continuation/preview': route('continuationPreview', previewContinuation),
  'POST /api/continuation/prompt': route('continuationStart', renderDraft),
  'POST /api/continuation/start': route('continuationStart', startContinuation),

  'GET /api/settings': route('nothing', readSettings),
  'POST /api/settings': route('settings', byPageVerb('save-settings')),
};

export type Routes = typeof ROUTES;
