import { ellipsize, largestThatFits, sizeOf } from '../../lib/budget.ts';
import { codeBlock, inlineCode } from '../../lib/markdown.ts';
import { oneLine } from '../../lib/printable.ts';
import { count } from '../../lib/wording.ts';
import type { CheckResult, Edit, Payload, Reply, SubagentReport, TodoItem, UserWords } from '../payload.ts';
import { type Item, lineItem, quoteItem } from './item.ts';

export const REPLY_NOUN = 'agent message';
const MAX_LINE_LENGTH = 300;

export function openTodoItems({ todos }: Payload): Item[] {
  const item = ({ seq, text, status, inherited }: TodoItem): Item => {
    const label = status === 'in_progress' ? 'In progress' : 'Not started';
    const remark = inherited ? ', from the session before; it may have been done since' : '';
    return lineItem({ section: 'openTodos', noun: 'open todo', seq }, `- ${label}: ${line(text)} (#${seq}${remark})`);
  };
  return ['in_progress', 'pending'].flatMap((status) => todos.filter((todo) => todo.status === status)).map(item);
}

export function doneTodoItems({ todos }: Payload): Item[] {
  return todos
    .filter(({ status }) => status === 'completed')
    .map(({ seq, text }) => lineItem({ section: 'doneTodos', noun: 'done todo', seq }, `- ${line(text)} (#${seq})`));
}

export function checkItem(check: CheckResult, lastEdit: Edit | null): Item {
  const hint = check.result !== 'failed' && check.lines.length > 0 ? ' Its output reads like a failure.' : '';
  const head = `- ${describeCheck(check, lastEdit)}${hint}`;
  const withLines = (shown: number): string =>
    shown === 0 ? head : `${head}\n${codeBlock(check.lines.slice(0, shown).join('\n')).replace(/^/gm, '  ')}`;
  return {
    section: 'checks',
    noun: check.result === 'failed' ? 'failing check' : 'check',
    seq: check.seq,
    bytes: sizeOf(withLines(check.lines.length)),
    render(maxBytes) {
      const shown = largestThatFits(check.lines.length, (lines) => sizeOf(withLines(lines)) <= maxBytes);
      return sizeOf(head) <= maxBytes ? { text: withLines(shown), whole: shown === check.lines.length } : undefined;
    },
  };
}

/** The most recently changed first. */
export function fileItems({ filesChanged, filesChangedInRewoundTurns, subagents }: Payload): Item[] {
  const item = ({ seq, path }: Edit, remark = ''): Item =>
    lineItem({ section: 'files', noun: 'changed file', seq }, `- ${inlineCode(line(path))} (#${seq}${remark})`);
  return [
    ...filesChanged.map((edit) => item(edit)),
    ...subagents.flatMap(({ seq, filesChanged: files }) =>
      files.map(({ path }) => item({ seq, path }, ', by a sub-agent')),
    ),
    ...filesChangedInRewoundTurns.map((edit) =>
      item(edit, ', in a turn that was rewound; the edit may remain on disk'),
    ),
  ].sort((one, other) => other.seq - one.seq);
}

export function subagentItem({ seq, id, prompt, finalText }: SubagentReport): Item {
  const task = prompt === null ? '' : ` was asked: "${line(prompt)}"`;
  const answer = finalText === null ? ' It left no answer.' : ` It answered: "${line(finalText)}"`;
  const text = prompt === null && finalText === null ? '; its log could not be read.' : `${task}${answer}`;
  return lineItem({ section: 'subagents', noun: 'sub-agent', seq }, `- ${inlineCode(line(id))} (#${seq})${text}`);
}

export function summaryItems({ summary }: Payload): Item[] {
  return summary
    ? [quoteItem({ section: 'summary', noun: 'summary', seq: summary.seq }, `#${summary.seq}:`, summary.text)]
    : [];
}

/** The user's side of each exchange is quoted above, so it is only cited. */
export function replyItem({ seq, text, callsAfter }: Reply, words: readonly UserWords[]): Item {
  const asked = words.findLast((said) => said.from === undefined && said.seq < seq);
  const answering = asked ? `, after the user's #${asked.seq}` : '';
  const outdated = callsAfter > 0 ? `; ${count(callsAfter, 'tool call')} followed, so this may be done already` : '';
  return quoteItem({ section: 'exchanges', noun: REPLY_NOUN, seq }, `#${seq}, the agent${answering}${outdated}:`, text);
}

function describeCheck(
  { check, command, seq, result, exitCode, editedAfter, rerunSeq }: CheckResult,
  lastEdit: Edit | null,
): string {
  const name = inlineCode(line(result === 'passed' ? check : command));
  if (result === 'unknown') return `UNKNOWN: ${name} (#${seq}) ran, but its exit code was hidden or not recorded.`;
  const exit = exitCode === null ? '' : `, exit ${exitCode}`;
  const verdict = result === 'failed' ? `FAILED: ${name}${exit} (#${seq}).` : `Passed: ${name} (#${seq}).`;
  const since =
    editedAfter && lastEdit
      ? ` Files were edited after this result (last at #${lastEdit.seq}), so it is stale.`
      : ' No code changed since.';
  return `${verdict}${since}${rerunSeq === undefined ? '' : ` It ran again at #${rerunSeq}, with an unknown result.`}`;
}

function line(text: string): string {
  return ellipsize(oneLine(text), MAX_LINE_LENGTH);
}
