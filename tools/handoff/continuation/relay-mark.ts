// Each message of a relay bears a mark. By it the relay finds the session that it began, and that session's handoff
// tells the relay's text from the user's.
import type { Turn } from '../../transcript/turn.ts';
import { ESCAPES_NOTICE, withoutEscapes } from './escapes.ts';
import { SUPPLEMENT_HEADING } from './marker.ts';
import { textsBehindPointer } from './pointer.ts';

const MARK = /\[handoff-relay id=[\w-]+ leg=\d+ try=\d+\]/g;

export function relayMark(id: string, { leg, attempt }: { readonly leg: number; readonly attempt: number }): string {
  return `[handoff-relay id=${id} leg=${leg} try=${attempt}]`;
}

/** The mark follows the user's task, and opens a message of the relay's own, which may end with the user's note. */
export function recogniseRelayText(turn: Turn): Turn {
  const mark = turn.text.match(MARK)?.at(-1);
  if (mark === undefined) return turn;
  const pointedAt = turn.text.startsWith(`${mark} `) ? textsBehindPointer(turn.text) : [];
  const sent = pointedAt.find((text) => text.includes(mark)) ?? turn.text;
  const text = withoutEscapes(sent).replace(`\n${ESCAPES_NOTICE}\n`, '\n').trimEnd();
  if (text.endsWith(`\n${mark}`)) return { ...turn, text: text.slice(0, -mark.length).trimEnd() };
  if (!text.startsWith(`${mark}\n`)) return turn;
  const [, ...note] = text.split(`\n${SUPPLEMENT_HEADING}\n`);
  return note.length > 0 ? { ...turn, text: note.join('\n') } : { ...turn, kind: 'context' };
}
