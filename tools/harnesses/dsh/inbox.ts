// Every message first enters one of the agent's two queues, and is logged again when the model gets it. For a message
// that the model never gets, the queue's events are the only trace.
import { asInteger, asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';

interface Entry {
  readonly id: string | undefined;
  /** Absent once the agent has taken it out. */
  queue: string | undefined;
  /** Empty unless the user typed it. */
  readonly text: string;
  readonly ts: string | undefined;
  /** It came while the agent was idle, so it is what the next reply answers. */
  readonly startsTurn: boolean;
}

export interface InboxState {
  entries: Entry[];
  /** Cancelled since the last reply: by the user, or because the harness was shutting down. */
  withdrawn: Entry[];
  inTurn: boolean;
}

export class Inbox {
  readonly #state: InboxState;

  constructor(state: InboxState) {
    this.#state = state;
  }

  splice({ target, start, removedCount, inserted, outcome }: JsonObject, ts: string | undefined): void {
    const state = this.#state;
    const queue = asString(target);
    const inQueue = state.entries.filter((entry) => entry.queue === queue);
    const startsTurn = !state.inTurn && inQueue.length === 0;
    const added = asObjects(inserted).map(({ id, source, content }): Entry => {
      const text = asObject(source).kind === 'user' ? redact(textOf(content)) : '';
      return { id: asString(id), queue, text, ts, startsTurn };
    });
    const elsewhere = state.entries.filter((entry) => entry.queue !== queue);
    const removed = inQueue.splice(asInteger(start) ?? 0, asInteger(removedCount) ?? 0, ...added);
    for (const entry of removed) entry.queue = undefined;
    const wasTaken = outcome !== 'canceled' && added.length === 0;
    state.entries = [...(wasTaken ? removed : []), ...elsewhere, ...inQueue];
    // Editing a message, or moving it to the other queue, cancels it and adds it again.
    const withdrawn = [...state.withdrawn, ...(wasTaken ? [] : removed)];
    state.withdrawn = withdrawn.filter((entry) => !added.some(({ id }) => id === entry.id));
  }

  deliver(messageId: unknown): void {
    this.#state.entries = this.#state.entries.filter(({ id }) => id !== messageId);
  }

  startTurn(): void {
    this.#state.inTurn = true;
    this.#state.withdrawn = [];
  }

  /** A listing reads only the ends of a log, and may have missed the delivery of the message that this answers. */
  noteReply(): void {
    this.#state.entries = this.#state.entries.filter(({ startsTurn }) => !startsTurn);
    this.#state.withdrawn = [];
  }

  /** What the turn took from the queues and never sent, and what a shutdown threw away. */
  endTurn(end: JsonObject): Turn[] {
    const state = this.#state;
    const taken = state.entries.filter(({ queue }) => queue === undefined);
    const wasShutDown = end.kind === 'interrupted' || asObject(end.reason).kind === 'disposed';
    const thrownAway = wasShutDown ? state.withdrawn : [];
    state.entries = state.entries.filter(({ queue }) => queue !== undefined);
    state.withdrawn = [];
    state.inTurn = false;
    return [...taken, ...thrownAway].map(queuedTurn);
  }

  /** A shutdown empties the queues, and may end the log there, in mid-turn. */
  undelivered(): Turn[] {
    const { entries, withdrawn, inTurn } = this.#state;
    return [...(inTurn ? withdrawn : []), ...entries].map(queuedTurn);
  }
}

function queuedTurn({ text, ts }: Entry): Turn {
  return { kind: 'queued', text, ts };
}
