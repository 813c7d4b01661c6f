// Each message is stored twice, in either order: as an item for the model and as an event for the screen. Either may
// be missing. An item waits for the next row, which also shows whether it was an answer or a compaction's summary.
import { redact } from '../../lib/redaction/redact.ts';
import { IMAGE_PLACEHOLDER } from '../../transcript/fields.ts';
import type { Turn } from '../../transcript/turn.ts';
import { openEnvelope } from './app-envelope.ts';

const MAX_UNPAIRED_EVENTS = 8;
const COMPARED_CHARACTERS = 2000;

export interface TwinState {
  waitingItem: Turn | undefined;
  /** The gist of each recent event whose item has not come. */
  unpairedEvents: string[];
}

/** Each function returns the turns that are now settled. */
export function takeEvent(state: TwinState, event: Turn): Turn[] {
  const gist = gistOf(event);
  if (state.waitingItem && gistOf(state.waitingItem) === gist) {
    const item = release(state);
    // Only the item shows the images of an older version's prompt.
    return item[0] && item[0].text.length > event.text.length ? item : [event];
  }
  state.unpairedEvents = [...state.unpairedEvents, gist].slice(-MAX_UNPAIRED_EVENTS);
  return [...release(state), event];
}

export function takeItem(state: TwinState, item: Turn): Turn[] {
  const earlier = release(state);
  const twin = state.unpairedEvents.indexOf(gistOf(item));
  if (twin >= 0) state.unpairedEvents.splice(0, twin + 1);
  else state.waitingItem = item;
  return earlier;
}

export function release(state: TwinState): Turn[] {
  const { waitingItem } = state;
  state.waitingItem = undefined;
  return waitingItem ? [waitingItem] : [];
}

/** Redacted, as it is in a saved state. */
function gistOf({ kind, text }: Turn): string {
  const words = redact(openEnvelope(text)?.typed ?? text)
    .replaceAll(IMAGE_PLACEHOLDER, '')
    .replace(/\s+/g, '');
  return `${kind} ${words.length} ${words.slice(0, COMPARED_CHARACTERS)}`;
}
