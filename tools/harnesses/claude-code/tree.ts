// Rows name their parent, and a rewind is only a row with an earlier one. But parallel calls, their results, hooks and
// compactions branch too, without abandoning anything. So a branch is a rewind only if it drops something typed.
import { asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import type { ConversationSink, Position } from '../../transcript/format.ts';
import type { Turn } from '../../transcript/turn.ts';

export interface TreeState {
  /** The last row that the person typed at the prompt. */
  lastTyped: Position;
  /** What `lastTyped` was before a slash command, until it is known whether the harness answered that itself. */
  beforeCommand?: Position;
  lastSummary: Position;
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
      conversation.warn(
        'A record names an earlier one that the log lacks. Where the chain is broken, file order was used.',
      );
    return position;
  }
  if (row.logicalParentUuid !== undefined) return positionBeforeCompaction(row, state, conversation);
  return row.parentUuid === null && state.linked && mayReplaceFirstPrompt(row) ? 0 : undefined;
}

/** Moves the tip to the row's parent if that drops a typed row. */
export function followRewind(parent: Position, state: TreeState, conversation: ConversationSink): void {
  if (parent >= state.lastTyped) return;
  // Any later row whose parent is older than this one is a rewind again, or a return to the other branch.
  state.lastTyped = conversation.tip + 1;
  conversation.moveTo(parent);
}

/** After a row's turns were added. `/exit` and its like are typed, but a resumed session links past them. */
export function noteTurns([first]: readonly Turn[], isTyped: boolean, state: TreeState, tip: Position): void {
  if (first?.kind === 'summary') state.lastSummary = tip;
  if (first?.text.startsWith('<local-command-std')) state.lastTyped = state.beforeCommand ?? state.lastTyped;
  state.beforeCommand = isTyped && first?.kind === 'slash-command' ? state.lastTyped : undefined;
  if (isTyped) state.lastTyped = tip;
}

/** Only `/compact` can come straight after a rewind, and a later compaction may link to a row before an earlier one. */
function positionBeforeCompaction(
  row: JsonObject,
  state: TreeState,
  conversation: ConversationSink,
): Position | undefined {
  const position = conversation.positionOf(asString(row.logicalParentUuid) ?? '');
  const isAutomatic = asObject(row.compactMetadata).trigger === 'auto';
  return position === undefined || isAutomatic || position < state.lastSummary ? undefined : position;
}

/** A cleared context starts a new chain too, with a hook's record or an approved plan. What came before it stands. */
function mayReplaceFirstPrompt(row: JsonObject): boolean {
  if (row.type === 'attachment') return !asString(asObject(row.attachment).type)?.startsWith('hook_');
  return row.type === 'user' && row.isCompactSummary !== true && row.planContent === undefined;
}
