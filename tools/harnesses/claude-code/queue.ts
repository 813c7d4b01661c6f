// What the person types while the agent works is queued. It is a turn when it is delivered; otherwise the queue's own
// record is the only trace of it.
import { asString, type JsonObject } from '../../lib/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { asTime, textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { turnsOfUserText } from './user-text.ts';

export interface Queued {
  /** Redacted, as it is in a saved state, so that it still matches its delivery. */
  readonly text: string;
  readonly ts: string | undefined;
  /** The harness took it off the queue, so its delivery is the next thing to come. */
  taken: boolean;
}

export function applyQueueOperation(queue: Queued[], row: JsonObject): void {
  const text = redact(textOf(row.content));
  const operation = asString(row.operation);
  if (operation === 'enqueue') {
    const typed = turnsOfUserText(text, row).find(({ kind }) => kind === 'prompt');
    if (typed && !/^\/[\w:-]+(?:\s|$)/.test(text))
      queue.push({ text: typed.text, ts: asTime(row.timestamp), taken: false });
  } else if (operation === 'popAll') {
    // The person took the queue back into the editor.
    queue.splice(0, queue.length, ...queue.filter(({ taken }) => taken));
  } else {
    const leaving = queue.find((queued) => !queued.taken && (text === '' || queued.text === text));
    if (leaving) leaving.taken = true;
  }
}

/** Crosses off what this delivered text holds, and returns the older entries that it has overtaken for good. */
export function deliver(queue: Queued[], delivered: Turn): Turn[] {
  if (queue.length === 0) return [];
  const matches = matchingEntries(queue, redact(delivered.text));
  // A fork queues its first prompt, and only then copies the older history in.
  const wasTypedEarlier = ({ ts }: Queued): boolean => !ts || !delivered.ts || ts <= delivered.ts;
  const overtaken = queue.slice(0, matches[0] ? queue.indexOf(matches[0]) : queue.length).filter(wasTypedEarlier);
  const waiting = queue.filter((queued) => !matches.includes(queued) && !overtaken.includes(queued));
  queue.splice(0, queue.length, ...waiting);
  return undelivered(overtaken);
}

export function undelivered(queue: readonly Queued[]): Turn[] {
  return queue.map(({ text, ts }) => ({ kind: 'queued', text, ts }));
}

/** Several entries may arrive joined in one message, and an image's placeholder may be added to one. */
function matchingEntries(queue: readonly Queued[], delivered: string): Queued[] {
  const exact = queue.find(({ text }) => text.trim() === delivered.trim());
  if (exact) return [exact];
  return queue.filter(({ text, taken }) =>
    (taken ? delivered : `\n${delivered}\n`).includes(taken ? text.trim() : `\n${text.trim()}\n`),
  );
}
