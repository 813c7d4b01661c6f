import { cutMiddle } from '../../lib/text/budget.ts';
import type { Said } from '../payload.ts';
import type { NumberedTurn } from '../store/timeline.ts';

const REPLIES_KEPT = 3;
const MAX_MESSAGE_LENGTH = 64_000;

export interface Replies {
  readonly last: (Said & { callsAfter: number })[];
  userSpokeSince: boolean;
}

/** "Next I will audit X" goes as soon as the agent has worked on and spoken again: it would read as a step to take. */
export function followReplies(replies: Replies, turn: NumberedTurn): void {
  const latest = replies.last.at(-1);
  if (turn.class === 'USER') replies.userSpokeSince = true;
  if (turn.kind === 'call' && latest && !replies.userSpokeSince) latest.callsAfter++;
  if (turn.kind !== 'message') return;
  if (latest?.callsAfter) replies.last.pop();
  const { seq, text } = shortened(turn);
  if (replies.last.push({ seq, text, callsAfter: 0 }) > REPLIES_KEPT) replies.last.shift();
  replies.userSpokeSince = false;
}

export function shortened({ seq, text }: Said): Said {
  return { seq, text: cutMiddle(text, MAX_MESSAGE_LENGTH, 'characters').text };
}
