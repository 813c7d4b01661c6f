import { inlineCode } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Ending } from '../../transcript/turn.ts';
import type { Payload, Said } from '../payload.ts';
import { isAPoll } from '../work/polls.ts';
import { commandText, folderOf } from './command-text.ts';
import { code, type Item, lineItem } from './item.ts';

const SENTENCES: Readonly<Record<Ending, string>> = {
  finished: 'The agent finished its turn',
  rate_limit: 'A usage limit stopped the agent before it had finished',
  error: 'An error stopped the agent before it had finished',
  interrupted: 'The agent was interrupted before it had finished',
  mid_call: 'The record stops mid-call',
  mid_turn: 'The record stops mid-turn, before the agent replied',
  unanswered: 'The last request is unanswered',
};
const OUTSIDE = /^(?:\/|\.\.\/|[A-Za-z]:)/;

/** The first says how it ended; the others add detail. */
export function endingItems(payload: Payload): Item[] {
  const { ending, endingSeq, endingNotice, runningCommands, warnings, cwd } = payload;
  const item = (seq: number, text: string): Item => lineItem({ section: 'ending', noun: 'remark', seq }, text);
  return [
    item(endingSeq, `${SENTENCES[ending]}${endingSeq > 0 ? ` (#${endingSeq})` : ''}.`),
    ...(endingNotice ? [item(endingSeq, `- The harness said: ${inlineCode(endingNotice)}`)] : []),
    ...unknownOutcomes(payload).map(({ seq, text }) =>
      item(seq, `- The outcome of ${text} (#${seq}) is unknown: check before repeating it.`),
    ),
    ...runningCommands.map(({ seq, text }) =>
      item(seq, `- ${commandText(text, cwd)} (#${seq}) was still running when it was last seen.`),
    ),
    ...otherCheckout(payload).map(({ seq, text }) =>
      item(seq, `- Its last edit to code (#${seq}) was in ${code(text)}, outside the session's folder.`),
    ),
    ...warnings.map((warning) => item(endingSeq, `- About this record: ${oneLine(warning)}`)),
  ];
}

/** The calls that may or may not have changed something, each in a few words. A read, a poll or a todo is safe to repeat. */
function unknownOutcomes(payload: Payload): Said[] {
  return callsCutShort(payload).flatMap(({ seq, text }) => {
    if (payload.todos.some((todo) => todo.seq === seq)) return [];
    const step = payload.lastSteps.find((candidate) => candidate.seq === seq);
    if (step === undefined || step.action === 'ran') return { seq, text: commandText(text, payload.cwd) };
    if (step.action === 'edited') return { seq, text: `the edit to ${code(step.text)}` };
    return step.action === 'called' && !isAPoll(step.text) ? { seq, text: code(step.text) } : [];
  });
}

/** An agent may move to another worktree, and the folder and branch in the header are then not those of the work. */
function otherCheckout({ lastCodeEdit: edit, commands }: Payload): Said[] {
  if (edit === null || !OUTSIDE.test(edit.path)) return [];
  const folders = commands.flatMap(({ command }) => folderOf(command) ?? []);
  const folder = folders.findLast((candidate) => edit.path.startsWith(`${candidate}/`));
  return folder === undefined ? [] : [{ seq: edit.seq, text: folder }];
}

/** A harness may give an interrupted command a result, but no exit code. */
function callsCutShort({ ending, unfinishedCalls, runningCommands, commands }: Payload): readonly Said[] {
  const last = commands.at(-1);
  if (ending !== 'interrupted' || unfinishedCalls.length > 0 || last?.exitCode !== null) return unfinishedCalls;
  return runningCommands.some(({ seq }) => seq === last.seq) ? [] : [{ seq: last.seq, text: last.command }];
}
