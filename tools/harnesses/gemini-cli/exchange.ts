// How an exchange stopped. The log has no record for that: it is told from notices, and from what was taken back.
import type { Position } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import type { Message } from './message.ts';
import { obstacles } from './obstacles.ts';

const INTERRUPTION = /^(?:Request cancelled|User cancelled the request|\[The previous response was interrupted)/;

/** The last prompt, and what has come of it so far. */
export interface Exchange {
  readonly start: Position;
  progress: 'asked' | 'working' | 'answered';
  /** A notice has said why it stopped. */
  explained?: boolean;
  withdrawn?: boolean;
}

/**
 * The answers to slash commands are stored in the same way, so a notice ends an exchange only if that is still open.
 */
export function noticeTurn({ role, text }: Message, exchange: Exchange | undefined): Turn {
  const failure = endingOfError(text, obstacles);
  const isOpen = exchange !== undefined && exchange.progress !== 'answered' && !exchange.explained;
  const isFailure = text.includes('[API Error') || (isOpen && (role === 'error' || failure === 'rate_limit'));
  const interruption = isInterruption(text) ? 'interrupted' : undefined;
  const ending = isFailure ? failure : interruption;
  if (exchange && ending) exchange.explained = true;
  return { kind: 'notice', text, ending };
}

export function isInterruption(text: string): boolean {
  return INTERRUPTION.test(text);
}

/** A failed request takes back only the prompt itself. Work is taken back when the user cancels it. */
export function noticeOfWithdrawal({ progress }: Exchange): Turn {
  return progress === 'asked'
    ? { kind: 'notice', text: '[request withdrawn, no reason stored]', ending: 'error' }
    : { kind: 'notice', text: '[turn cancelled]', ending: 'interrupted' };
}
