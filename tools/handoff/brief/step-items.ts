import { inlineCode } from '../../lib/text/markdown.ts';
import type { LastStep, Payload } from '../payload.ts';
import { type Item, line, listingItem } from './item.ts';

const VERBS: Readonly<Record<LastStep['action'], string>> = {
  ran: 'Ran',
  edited: 'Edited',
  read: 'Read',
  searched: 'Searched for',
  called: 'Called',
};
/** The code of earlier edits is in the files, and is no longer what the agent was in the middle of. */
const EDITS_WITH_CODE = 2;

/** The newest first. A finished turn has none: its reply says what was done. */
export function stepItems({ lastSteps, ending }: Payload): Item[] {
  if (ending === 'finished') return [];
  const withCode = lastSteps.filter(({ added }) => added.length > 0).slice(-EDITS_WITH_CODE);
  return lastSteps.map((step) => stepItem(step, withCode.includes(step) ? step.added : [])).reverse();
}

function stepItem({ seq, action, text, outcome, exitCode }: LastStep, added: readonly string[]): Item {
  const failure = exitCode ? `, exit ${exitCode}` : outcome === 'failed' ? ', which failed' : '';
  const head = `- ${VERBS[action]} ${inlineCode(line(text))} (#${seq})${outcome === 'unknown' ? ', with no result' : failure}`;
  return listingItem({ section: 'lastSteps', noun: 'last step', seq }, head, added);
}
