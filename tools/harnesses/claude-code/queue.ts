// What the person types while the agent works is queued, as are the harness's own notifications. An entry is a turn
// when it is delivered. Older versions log no delivery in mid-turn: there the entry's removal is the only sign of it.
import { asString, type JsonObject } from '../../lib/json/json.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { asTime, textOf } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { turnsOfUserText } from './user-text.ts';

const SLASH_COMMAND = /^\/[\w:-]+(?:\s|$)/;
/** Each row searches the queue. What is pushed out of a longer one is kept as not delivered. */
const MAX_ENTRIES = 200;

interface Queued {
  /** Redacted, as it is in a saved state, so that it still matches its delivery. */
  readonly text: string;
  readonly ts: string | undefined;
  readonly isTyped: boolean;
  /** How the harness took it off the queue: `dequeue` to start a turn, or `remove` to add it to the running one. */
  takenBy?: string;
  takenAt?: string;
}

export interface QueueState {
  entries: Queued[];
  /** This log has a row for each delivery in mid-turn. */
  logsDeliveries: boolean;
}

/** Returns the entries that no longer fit. */
export function applyQueueOperation(queue: QueueState, row: JsonObject): Turn[] {
  const text = redact(textOf(row.content));
  const operation = asString(row.operation);
  if (operation === 'enqueue') {
    if (SLASH_COMMAND.test(text) || !/\S/.test(text)) return [];
    const typed = turnsOfUserText(text, row).find(({ kind }) => kind === 'prompt');
    queue.entries.push({ text: typed?.text ?? text, ts: asTime(row.timestamp), isTyped: typed !== undefined });
  } else if (operation === 'popAll') {
    // The person took what they had typed back into the editor.
    queue.entries = queue.entries.filter(({ takenBy, isTyped }) => takenBy || !isTyped);
  } else {
    const waiting = queue.entries.filter((entry) => !entry.takenBy && (text === '' || entry.text === text));
    // Older versions do not say which entry left. Typed ones go first, and an old notification may be gone unlogged.
    const leaving = waiting.find(({ isTyped }) => isTyped) ?? waiting.at(-1);
    if (leaving) Object.assign(leaving, { takenBy: operation, takenAt: asTime(row.timestamp) });
  }
  return undelivered(queue.entries.splice(0, queue.entries.length - MAX_ENTRIES));
}

/**
 * Removes from the queue the entries that this turn delivers. Returns the older ones that a prompt has passed, which
 * will never be delivered.
 */
export function deliver(queue: QueueState, delivered: Turn): Turn[] {
  const { entries } = queue;
  if (entries.length === 0) return [];
  const isTyped = delivered.kind === 'prompt';
  const alike = entries.filter((entry) => entry.isTyped === isTyped);
  const matches = alike.length > 0 ? matchingEntries(alike, redact(delivered.text)) : [];
  // A fork queues its first prompt, and only then copies the older history in.
  const wasQueuedEarlier = ({ ts }: Queued): boolean => !ts || !delivered.ts || ts <= delivered.ts;
  const older = entries.slice(0, matches[0] ? entries.indexOf(matches[0]) : entries.length);
  const overtaken = isTyped ? older.filter(wasQueuedEarlier) : [];
  const gone = new Set([...matches, ...overtaken]);
  queue.entries = entries.filter((entry) => !gone.has(entry));
  return undelivered(overtaken);
}

/**
 * Called at the start of a reply. Returns the entries that the model was given, but whose delivery no row has shown.
 */
export function takeUnlogged(queue: QueueState, repliedAt: string | undefined): Queued[] {
  if (queue.entries.length === 0) return [];
  // The queue's rows may be written ahead of a reply that came before them.
  const taken = queue.entries.filter(
    ({ takenBy, takenAt }) => takenBy && !(takenAt && repliedAt && takenAt > repliedAt),
  );
  const given = queue.logsDeliveries ? [] : taken.filter(({ takenBy }) => takenBy === 'remove');
  const gone = new Set([...given, ...taken.filter(({ isTyped }) => !isTyped)]);
  queue.entries = queue.entries.filter((entry) => !gone.has(entry));
  return given;
}

export function undelivered(entries: readonly Queued[]): Turn[] {
  return entries.flatMap(({ text, ts, isTyped }) => (isTyped ? { kind: 'queued', text, ts } : []));
}

/** Several entries may arrive joined in one message, and an image's placeholder may be added to one. */
function matchingEntries(entries: readonly Queued[], delivered: string): Queued[] {
  const exact = entries.find(({ text }) => text.trim() === delivered.trim());
  if (exact) return [exact];
  return entries.filter(({ text, takenBy }) =>
    takenBy ? delivered.includes(text.trim()) : `\n${delivered}\n`.includes(`\n${text.trim()}\n`),
  );
}
