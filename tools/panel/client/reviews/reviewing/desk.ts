import type { FindingInput } from '../../../../review/model/events.ts';
import type { ReviewView } from '../../../../review/report/view.ts';
import type { ShownReview } from '../../../reviews/handlers.ts';
import { forThisBrowser } from '../../storage.ts';

/** A finding that waits in the browser for its verdict. */
export interface UnsentFinding {
  readonly key: string;
  /** Its lines count in this round's snapshot. */
  readonly round: number;
  readonly finding: FindingInput;
}

interface Unsent {
  /** Under which name, and which round, was claimed here. */
  readonly claimed?: { readonly reviewer: string; readonly round: number };
  readonly findings: readonly UnsentFinding[];
  readonly reopen: readonly string[];
}

interface Listener {
  /** The store has changed. */
  refresh(): void;
  /** Only what is unsent has. */
  redraw(): void;
}

/** A review as the page shows it, with what the person has written towards a verdict and not sent yet. */
export class Desk {
  readonly shown: ShownReview;
  readonly review: ReviewView;
  readonly #listener: Listener;

  constructor(shown: ShownReview, listener: Listener) {
    this.shown = shown;
    this.review = shown.review;
    this.#listener = listener;
  }

  /** The person's name, while the round is theirs to judge. They may still judge after their claim has expired. */
  get reviewer(): string | undefined {
    const { claimed } = this.#unsent;
    const { claim, round } = this.review;
    const isTheirs = this.shown.allowed.verdict && claimed?.round === round;
    return isTheirs && (!claim || claim.reviewer === claimed.reviewer) ? claimed.reviewer : undefined;
  }

  get findings(): readonly UnsentFinding[] {
    return this.#unsent.findings;
  }

  get reopened(): string[] {
    return this.#unsent.reopen.filter((id) => this.canReopen(id));
  }

  canReopen(id: string): boolean {
    const { status } = this.review.findings.find((finding) => finding.id === id) ?? {};
    return status === 'addressed' || status === 'verified';
  }

  refresh(): void {
    this.#listener.refresh();
  }

  /** `undefined` gives the round up. What was written stays. */
  setReviewer(reviewer: string | undefined): void {
    this.#change({ claimed: reviewer === undefined ? undefined : { reviewer, round: this.review.round } });
  }

  /** Adds the finding, or replaces the one with this key. */
  put(finding: FindingInput, key: string = crypto.randomUUID()): void {
    const isNew = !this.findings.some((one) => one.key === key);
    const edited = this.findings.map((one) => (one.key === key ? { ...one, finding } : one));
    this.#change({ findings: isNew ? [...edited, { key, round: this.review.round, finding }] : edited });
  }

  remove(key: string): void {
    this.#change({ findings: this.findings.filter((one) => one.key !== key) });
  }

  setReopened(id: string, isReopened: boolean): void {
    const others = this.reopened.filter((other) => other !== id);
    this.#change({ reopen: isReopened ? [...others, id] : others });
  }

  /** The verdict has been stored. */
  clear(): void {
    forThisBrowser.put(this.#key, undefined);
    this.#listener.redraw();
  }

  get #key(): string {
    return `verdict.${this.review.id}`;
  }

  /** Read each time, since another tab may write it too. */
  get #unsent(): Unsent {
    return forThisBrowser.get<Unsent>(this.#key) ?? { findings: [], reopen: [] };
  }

  #change(change: Partial<Unsent>): void {
    forThisBrowser.put(this.#key, { ...this.#unsent, ...change });
    this.#listener.redraw();
  }
}
