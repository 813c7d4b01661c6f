import type { Ending } from '../transcript/turn.ts';

/** For a table's column. */
export const ENDING_LABELS: Readonly<Record<Ending, string>> = {
  finished: 'finished',
  rate_limit: 'usage limit',
  error: 'error',
  interrupted: 'interrupted',
  mid_call: 'mid-call',
  mid_turn: 'mid-turn',
  unanswered: 'unanswered',
};
