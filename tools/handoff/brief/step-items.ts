import type { Edit, LastStep, Payload } from '../payload.ts';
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
/** The question stands with the user's answer. */
const QUESTION_TOOL = /^(?:ask_?user\w*|request_user_input|question) /i;

/** The newest first. A finished turn has none: its reply says what was done. */
export function stepItems(payload: Payload): Item[] {
  if (payload.ending === 'finished') return [];
  const steps = tellingSteps(payload);
  const isThePlan = ({ text }: LastStep): boolean => payload.plans.some(({ file }) => file === text);
  const withCode = steps.filter((step) => step.added.length > 0 && !isThePlan(step)).slice(-EDITS_WITH_CODE);
  return steps
    .filter((step, index) => withCode.includes(step) || !isRepeatedBy(step, steps[index + 1]))
    .map((step) => stepItem(step, withCode.includes(step) ? step.added : [], payload.cwd))
    .reverse();
}

/** Without the polls, and without what the ending or the user's answers already tell. */
function tellingSteps({ lastSteps, unfinishedCalls, runningCommands, filesChanged }: Payload): LastStep[] {
  const inTheEnding = new Set([...unfinishedCalls, ...runningCommands].map(({ seq }) => seq));
  const tells = ({ seq, action, text, outcome }: LastStep): boolean => {
    if (action !== 'called') return action !== 'ran' || !inTheEnding.has(seq);
    return !(inTheEnding.has(seq) || isAPoll(text) || (outcome === 'done' && QUESTION_TOOL.test(text)));
  };
  return lastSteps.filter(tells).map((step) => withItsFiles(step, filesChanged));
}

/** Some tools name the files that they changed only in their result. */
function withItsFiles(step: LastStep, filesChanged: readonly Edit[]): LastStep {
  const paths = filesChanged.filter(({ seq }) => seq === step.seq).map(({ path }) => path);
  return step.action === 'called' && paths.length > 0 ? { ...step, action: 'edited', text: paths.join(', ') } : step;
}

function isRepeatedBy(step: LastStep, next: LastStep | undefined): boolean {
  return step.action === next?.action && step.text === next.text && step.outcome === next.outcome;
}

function stepItem(step: LastStep, added: readonly string[], cwd: string | null): Item {
  const { seq, action, text } = step;
  const subject = action === 'ran' ? commandText(text, cwd) : code(text);
  const verb = step.bySubagent ? `A sub-agent ${VERBS[action].toLowerCase()}` : VERBS[action];
  const head = `- ${verb} ${subject} (#${seq})${remarkOn(step)}`;
  return listingItem({ section: 'lastSteps', noun: 'last step', seq }, head, added);
}

function remarkOn({ action, outcome, exitCode }: LastStep): string {
  if (outcome === 'unknown') return ', with no result';
  if (exitCode) return `, exit ${exitCode}`;
  if (outcome === 'done') return '';
  return action === 'edited' ? ', which failed, so the change was not made' : ', which failed';
}
