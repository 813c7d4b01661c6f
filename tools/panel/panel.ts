import type { Home } from '../lib/handoff-root.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { findReviewHome } from '../review/store/checkouts.ts';
import { Drafts } from './continuation/drafts.ts';
import { Starts } from './continuation/starts.ts';
import { TimelineIndexes } from './handoffs/timeline-index.ts';
import { ReviewerRuns } from './reviews/reviewer-runs.ts';

/** All that one run of the panel keeps between requests. None of it is stored. */
export class Panel {
  readonly surroundings: Surroundings;
  readonly drafts = new Drafts();
  readonly starts = new Starts();
  readonly timelines = new TimelineIndexes();
  readonly reviewers = new ReviewerRuns();

  constructor(surroundings: Surroundings) {
    this.surroundings = surroundings;
  }

  /** Found anew each time, so that a change to the config needs no restart. */
  home(): Home {
    return findReviewHome(this.surroundings);
  }
}
