import { asLabel, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Ending, Turn } from '../../transcript/turn.ts';
import { obstacles } from './obstacles.ts';

const EARLY_ENDS = new Map<unknown, { readonly text: string; readonly ending: Ending }>([
  ['aborted', { text: 'The turn was stopped.', ending: 'interrupted' }],
  ['interrupted', { text: 'The harness ended in the middle of the turn.', ending: 'interrupted' }],
  ['forked', { text: 'The session was forked in the middle of the turn.', ending: 'interrupted' }],
  ['blocked', { text: 'A hook or plugin blocked the turn.', ending: 'interrupted' }],
  ['max-tokens', { text: 'The reply was cut off at the limit of output tokens.', ending: 'mid_turn' }],
]);

export const SILENT_END: Turn = { kind: 'notice', text: 'The turn ended without a reply.', ending: 'finished' };

/** Nothing for a turn that ran to its end. */
export function noticeOfTurnEnd({ kind, error }: JsonObject): Turn[] {
  if (kind === 'error') return [failureNotice(asObject(error))];
  const early = EARLY_ENDS.get(kind);
  return early ? [{ kind: 'notice', ...early }] : [];
}

export function failureNotice({ code, message, status }: JsonObject): Turn {
  const text = `${asString(code) ?? 'UNKNOWN'}: ${asString(message) ?? 'The request failed.'}`;
  return { kind: 'notice', text, ending: endingOfError(`${asLabel(status)} ${text}`, obstacles) };
}
