import { inlineCode } from '../../lib/markdown.ts';
import { count } from '../../lib/wording.ts';
import type { Edit, Payload, Reply, SubagentReport, TodoItem, UserWords } from '../payload.ts';
import { type Item, line, lineItem, quoteItem } from './item.ts';

export const REPLY_NOUN = 'agent message';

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
