import type { NewSession } from './create.ts';

const MAX_STARTS = 100;

export interface StartedSession extends NewSession {
  readonly harness: string;
}

export interface Start extends StartedSession {
  /** The id of the handoff that it continues. */
  readonly source: string;
  readonly at: string;
}

/** What the latest starts came to, so that neither a closed dialog nor a lost answer loses a session. */
export class Starts {
  /** By the id of the draft that each has spent, the oldest first. */
  readonly #starts = new Map<string, Start>();
  changes = 0;

  add(draftId: string, source: string, session: StartedSession): void {
    this.#starts.set(draftId, { ...session, source, at: new Date().toISOString() });
    for (const oldest of [...this.#starts.keys()].slice(0, -MAX_STARTS)) this.#starts.delete(oldest);
    this.changes++;
  }

  ofDraft(draftId: string): Start | undefined {
    return this.#starts.get(draftId);
  }

  ofSession(id: string): Start | undefined {
    return [...this.#starts.values()].find(({ sessionId, created }) => created && sessionId === id);
  }

  /** The newest first. */
  from(source: string): Start[] {
    return [...this.#starts.values()].filter((start) => start.source === source).reverse();
  }
}
