// A command that the user ran with `!` is stored as an event, as an item for the model, or as both in either order.
import { redact } from '../../lib/redaction/redact.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { Turn } from '../../transcript/turn.ts';
import { type ById, remember, take } from '../reading/by-id.ts';
import { firstTagContent, isWholeBlock, tagContent } from '../reading/tagged-blocks.ts';

/** For each command, how many more events than items have told of it. */
export type UserShellState = ById<number>;

export function userShellTurns(block: string): Turn[] {
  const command = isWholeBlock(block, 'user_shell_command') ? firstTagContent(block, 'command') : undefined;
  if (command === undefined) return [];
  return [
    { kind: 'shell-command', text: command.trim() },
    { kind: 'context', text: tagContent(block, 'result')?.trim() ?? '' },
  ];
}

/** The turns of a command go if its other form has been read. Any others stay. */
export function withoutRepeatedCommand(state: UserShellState, turns: Turn[], form: 'event' | 'item'): Turn[] {
  if (turns[0]?.kind !== 'shell-command') return turns;
  const command = sha256(redact(turns[0].text.trim()));
  const before = take(state, command) ?? 0;
  const after = before + (form === 'event' ? 1 : -1);
  if (after !== 0) remember(state, command, after);
  return Math.abs(after) > Math.abs(before) ? turns : [];
}
