import type { Continuation } from '../../handoff/continuation/prepare.ts';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { Failure } from '../http/failure.ts';
import type { Offer } from './offers.ts';

const LIFETIME_MS = 15 * 60_000;
const MAX_DRAFTS = 8;

export interface DraftContent {
  /** How the preview named the source, which may be a prefix of its id. */
  readonly reference: string;
  readonly continuation: Continuation;
  readonly offers: readonly Offer[];
  readonly defaultHarness: string;
}

export interface Draft extends DraftContent {
  readonly id: string;
  readonly expiresAt: number;
}

/** What previews showed, kept so that a start sends exactly that. One for each source, and each starts one session. */
export class Drafts {
  /** By the source's id, the oldest first. */
  readonly #drafts = new Map<string, Draft>();
  readonly #starting = new Set<string>();

  add(content: DraftContent, now: number = Date.now()): Draft {
    const source = sourceOf(content);
    this.#refuseWhileStarting(source);
    const draft = { ...content, id: nodeCrypto().randomUUID(), expiresAt: now + LIFETIME_MS };
    this.#drafts.delete(source);
    this.#drafts.set(source, draft);
    for (const [other, { expiresAt }] of this.#drafts) {
      const isInTheWay = expiresAt <= now || this.#drafts.size > MAX_DRAFTS;
      if (isInTheWay && other !== source && !this.#starting.has(other)) this.#drafts.delete(other);
    }
    return draft;
  }

  require(sessionId: string, draftId: string, now: number = Date.now()): Draft {
    const draft = [...this.#drafts.values()].find(({ id }) => id === draftId);
    if (draft && now < draft.expiresAt && [draft.reference, sourceOf(draft)].includes(sessionId)) return draft;
    throw new Failure('DRAFT_EXPIRED', 'This preview has expired, was replaced or was used. Make a new one.');
  }

  /** Runs the only start of this draft. It is spent if `create` succeeds, and kept for a retry if not. */
  async spend<Created>(draft: Draft, create: () => Promise<Created>): Promise<Created> {
    const source = sourceOf(draft);
    this.#refuseWhileStarting(source);
    this.#starting.add(source);
    try {
      const created = await create();
      this.#drafts.delete(source);
      return created;
    } finally {
      this.#starting.delete(source);
    }
  }

  #refuseWhileStarting(source: string): void {
    if (this.#starting.has(source)) throw new Failure('ALREADY_RUNNING', 'This session is being continued already.');
  }
}

function sourceOf({ continuation }: DraftContent): string {
  return continuation.origin.id;
}
