import { asString } from '../../lib/json/json.ts';
import type { ConversationSink, Position } from '../../transcript/format.ts';

/** For logs whose records name their parent: the position that a record follows. `null` starts the conversation anew. */
export function positionAfter(parent: unknown, conversation: ConversationSink): Position {
  if (parent === null) return 0;
  const id = asString(parent);
  const position = id === undefined ? conversation.tip : conversation.positionOf(id);
  if (position === undefined)
    conversation.warn('A record names a parent that is not in the file; file order was used.');
  return position ?? conversation.tip;
}
