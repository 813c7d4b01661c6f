import { inlineCode } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Ending } from '../../transcript/turn.ts';
import type { Payload } from '../payload.ts';
import { type Item, lineItem } from './item.ts';

const SENTENCES: Readonly<Record<Ending, string>> = {
  finished: 'The agent finished its turn',
  rate_limit: 'A usage limit stopped the agent before it had finished',
  error: 'An error stopped the agent before it had finished',
  interrupted: 'The agent was interrupted before it had finished',
  mid_call: 'The record stops mid-call',
  mid_turn: 'The record stops mid-turn, before the agent replied',
  unanswered: 'The last request is unanswered',
};

/** The first says how it ended; the others add detail. */
export function endingItems(payload: Payload): Item[] {
  const { ending, endingSeq, endingNotice, unfinishedCalls, commands, warnings } = payload;
  const item = (seq: number, text: string): Item => lineItem({ section: 'ending', noun: 'remark', seq }, text);
  const lastCommand = commands.at(-1);
  const wasCutShort = ending === 'interrupted' && lastCommand?.exitCode === null && unfinishedCalls.length === 0;
  const unknown = wasCutShort ? [{ seq: lastCommand.seq, text: lastCommand.command }] : unfinishedCalls;
  return [
    item(endingSeq, `${SENTENCES[ending]}${endingSeq > 0 ? ` (#${endingSeq})` : ''}.`),
    ...(endingNotice ? [item(endingSeq, `- The harness said: ${inlineCode(endingNotice)}`)] : []),
    ...unknown.map(({ seq, text }) =>
      item(seq, `- The outcome of ${inlineCode(text)} (#${seq}) is unknown: check before repeating it.`),
    ),
    ...warnings.map((warning) => item(endingSeq, `- About this record: ${oneLine(warning)}`)),
  ];
}
