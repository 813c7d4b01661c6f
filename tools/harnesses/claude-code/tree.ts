// Rows name their parent, and a rewind is only a row with an earlier one. But parallel calls, their results and hook
// output branch too, without abandoning anything. So a branch counts as a rewind only by what it would drop.
import { asString, type JsonObject } from '../../lib/json.ts';
import type { ConversationSink, Position } from '../../transcript/format.ts';

export interface TreeState {
  /** The last row that the person typed at the prompt. */
  lastTyped: Position;
  /** The first turn of the last assistant message. */
  lastReply: Position;
  /** Whether any row has named a known parent. Until then, `parentUuid: null` says nothing. */
  linked: boolean;
}

/** The position that the row follows, or `undefined` where that is simply the row before it. */
export function parentPosition(
  row: JsonObject,
  state: TreeState,
  conversation: ConversationSink,
): Position | undefined {
  const parent = asString(row.parentUuid);
  if (parent !== undefined) {
    const position = conversation.positionOf(parent);
    if (position !== undefined) state.linked = true;
    else if (conversation.tip > 0)
      conversation.warn('The chain of parentUuid is broken; file order was used at the break.');
    return position;
  }
  const beforeCompaction = asString(row.logicalParentUuid);
  if (beforeCompaction !== undefined) return conversation.positionOf(beforeCompaction);
  const startsAnew = row.parentUuid === null && state.linked && row.type !== 'system' && row.type !== 'assistant';
  return startsAnew && row.isCompactSummary !== true ? 0 : undefined;
}

/** Moves the tip to the row's parent if that drops a typed row or, for a row that is itself typed, a whole reply. */
export function followRewind(
  parent: Position,
  isTyped: boolean,
  state: TreeState,
  conversation: ConversationSink,
): void {
  if (parent >= state.lastTyped && !(isTyped && parent < state.lastReply)) return;
  // Any later row whose parent is older than this one is a rewind again, or a return to the other branch.
  state.lastTyped = conversation.tip + 1;
  conversation.moveTo(parent);
}
