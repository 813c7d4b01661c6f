import { asLabel, asObject, asObjects, type JsonObject } from '../../../lib/json/json.ts';
import { textOf } from '../../../transcript/fields.ts';
import { noticeOfTurnEnd } from '../endings.ts';
import { userMessage } from './sessions.ts';
import type { Agent, Context } from './types.ts';

export interface TurnOutcome {
  readonly ok: boolean;
  /** The agent's last words, or why the turn failed. */
  readonly text: string;
  /** DSH closed the session, as it does when it shuts down. */
  readonly wasShutDown?: true;
}

/** Sends a message and waits for the turn that takes it. Turns before and after it are other people's. */
export function takeTurn(ctx: Context, agent: Agent, text: string, source: JsonObject): Promise<TurnOutcome> {
  const message = userMessage(text, source);
  return new Promise((resolve) => {
    let isOurTurn = false;
    let answer = '';
    const end = (outcome: TurnOutcome): void => {
      stopListening();
      resolve(outcome);
    };
    const stopListening = ctx.on('session/event', (session, { type, data }) => {
      if (session.id !== agent.id) return;
      isOurTurn ||= type === 'user/message' && data.id === message.id;
      if (isOurTurn && type === 'assistant/message') answer = wordsOf(asObject(data.message)) || answer;
      if (isOurTurn && type === 'turn/end') end(outcomeOf(asObject(data.reason), answer));
    });
    agent.followup(message);
    agent.whenIdle().then(() => end({ ok: false, text: 'The message was taken back before the model got it.' }));
  });
}

function wordsOf({ content }: JsonObject): string {
  return textOf(asObjects(content).filter(({ type }) => type === 'text'));
}

function outcomeOf(end: JsonObject, answer: string): TurnOutcome {
  if (end.kind === 'completed') return { ok: true, text: answer };
  const text = noticeOfTurnEnd(end)[0]?.text ?? `The turn ended as "${asLabel(end.kind)}".`;
  return asObject(end.reason).kind === 'disposed' ? { ok: false, text, wasShutDown: true } : { ok: false, text };
}
