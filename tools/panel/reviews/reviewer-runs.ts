import { messageOf } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { runPageVerb } from '../run-page-verb.ts';

export type ReviewerRun = { readonly state: 'running' } | { readonly state: 'failed'; readonly message: string };

/** The automatic reviewers that this panel has started. One takes minutes, so no request waits for it. */
export class ReviewerRuns {
  /** Counts starts and ends, which the store alone does not always show. */
  changes = 0;
  readonly #runs = new Map<string, ReviewerRun>();

  of(id: string): ReviewerRun | undefined {
    return this.#runs.get(id);
  }

  async run(surroundings: Surroundings, id: string): Promise<void> {
    if (this.of(id)?.state === 'running') return;
    this.#runs.set(id, { state: 'running' });
    this.changes++;
    try {
      await runPageVerb(surroundings, 'judge-round', { id });
      this.#runs.delete(id);
    } catch (error) {
      this.#runs.set(id, { state: 'failed', message: messageOf(error) });
    }
    this.changes++;
  }
}
