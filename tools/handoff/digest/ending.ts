import { ellipsize } from '../../lib/text/budget.ts';
import type { Ending, Turn, TurnKind } from '../../transcript/turn.ts';
import type { Said } from '../payload.ts';

const MAX_TEXT_LENGTH = 400;
const MAX_UNFINISHED_CALLS = 20;

const ENDING_AFTER: Partial<Record<TurnKind, Ending>> = {
  prompt: 'unanswered',
  answer: 'unanswered',
  delegation: 'unanswered',
  continuation: 'unanswered',
  message: 'finished',
  reasoning: 'mid_turn',
  call: 'mid_call',
};

interface UnfinishedCall {
  readonly seq: number;
  readonly turn: Turn;
}

/** How the session would have ended, had it stopped at the last turn seen. */
export interface EndingState {
  ending: Ending;
  seq: number;
  notice: string | undefined;
  unfinishedCalls: UnfinishedCall[];
}

export function notStarted(): EndingState {
  return { ending: 'finished', seq: 0, notice: undefined, unfinishedCalls: [] };
}

export function followEnding(state: EndingState, turn: Turn, seq: number): void {
  const { kind, callId } = turn;
  if (kind === 'call') {
    if (state.unfinishedCalls.push({ seq, turn }) > MAX_UNFINISHED_CALLS) state.unfinishedCalls.shift();
  } else if (kind === 'result') {
    const answered = state.unfinishedCalls.findIndex((call) => call.turn.callId === callId);
    if (answered >= 0) state.unfinishedCalls.splice(answered, 1);
  } else if (kind === 'message') {
    state.unfinishedCalls = [];
  }
  const ending = turn.ending ?? (kind === 'result' ? endingAfterResult(state) : ENDING_AFTER[kind]);
  if (ending === undefined) return;
  state.ending = ending;
  state.seq = seq;
  state.notice = kind === 'notice' ? ellipsize(turn.text, MAX_TEXT_LENGTH) : undefined;
}

export function describeCall({ seq, turn: { command, tool = '', text } }: UnfinishedCall): Said {
  return { seq, text: ellipsize(command ?? `${tool} ${text}`.trim(), MAX_TEXT_LENGTH) };
}

/** A slow command's result may land after the reply, the limit or the interruption. That changes none of them. */
function endingAfterResult({ ending, unfinishedCalls }: EndingState): Ending | undefined {
  if (ending !== 'mid_call' && ending !== 'mid_turn' && ending !== 'unanswered') return undefined;
  return unfinishedCalls.length > 0 ? 'mid_call' : 'mid_turn';
}
