import type { LastStep, Payload } from '../payload.ts';
import { isAPoll } from '../work/polls.ts';
import { commandText } from './command-text.ts';
import { code, type Item, listingItem } from './item.ts';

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
export function stepItems(payload: Payload): Item[] {
  if (payload.ending === 'finished') return [];
  const steps = tellingSteps(payload);
  const withCode = steps.filter(({ added }) => added.length > 0).slice(-EDITS_WITH_CODE);
  return steps
    .filter((step, index) => withCode.includes(step) || !isRepeatedBy(step, steps[index + 1]))
    .map((step) => stepItem(step, withCode.includes(step) ? step.added : [], payload.cwd))
    .reverse();
}

/** Without the polls, and without the commands and calls that the ending already names. */
function tellingSteps({ lastSteps, unfinishedCalls, runningCommands }: Payload): LastStep[] {
  const inTheEnding = new Set([...unfinishedCalls, ...runningCommands].map(({ seq }) => seq));
  return lastSteps.filter(({ seq, action, text }) => {
    if (action === 'called' && isAPoll(text)) return false;
    return !((action === 'ran' || action === 'called') && inTheEnding.has(seq));
  });
}

function isRepeatedBy(step: LastStep, next: LastStep | undefined): boolean {
  return step.action === next?.action && step.text === next.text && step.outcome === next.outcome;
}

function stepItem(step: LastStep, added: readonly string[], cwd: string | null): Item {
  const { seq, action, text } = step;
  const subject = action === 'ran' ? commandText(text, cwd) : code(text);
  const head = `- ${VERBS[action]} ${subject} (#${seq})${remarkOn(step)}`;
  return listingItem({ section: 'lastSteps', noun: 'last step', seq }, head, added);
}

function remarkOn({ action, outcome, exitCode }: LastStep): string {
  if (outcome === 'unknown') return ', with no result';
  if (exitCode) return `, exit ${exitCode}`;
  if (outcome === 'done') return '';
  return action === 'edited' ? ', which failed, so the change was not made' : ', which failed';
}
