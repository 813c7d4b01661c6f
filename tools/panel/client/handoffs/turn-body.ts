import type { Todo, TodoStatus } from '../../../transcript/turn.ts';
import type { FileEdit } from '../../handoffs/edits.ts';
import type { PagedTurn } from '../../handoffs/paging.ts';
import { linesBetween } from '../diff/compare.ts';
import { kindOf } from '../diff/line.ts';
import { diffTable } from '../diff/table.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { type IconName, icon } from '../ui/icons.ts';
import { reply } from '../ui/markdown.ts';
import { fold, lineCounts } from '../ui/parts.ts';

/** A longer diff begins folded. */
const MAX_OPEN_LINES = 60;
/** One line of at most this length takes no more room than its fold would. */
const MAX_UNFOLDED_CHARS = 160;
const TODO_ICONS: Readonly<Record<TodoStatus, IconName>> = {
  pending: 'pending',
  in_progress: 'onward',
  completed: 'passed',
};

/** What people and agents said is open, and what tools and harnesses put in is folded. `rest` follows the content. */
export function turnBody(turn: PagedTurn, rest: Child): Child {
  const { seq, kind, text, isMarkdown, edits, todos, reads } = turn;
  if (edits.length > 0) return [edits.map((edit) => editFold(seq, edit)), rest];
  if (kind === 'call' && todos) return h('ul', { class: 'todos' }, todos.map(todoItem));
  const content = [isMarkdown ? reply(text) : h('p', { class: 'said' }, text), rest];
  const isSaid = turn.class === 'USER' || turn.class === 'AGENT' || (kind === 'call' && isMarkdown);
  const isFileTool = kind === 'call' && !text.startsWith('$ ');
  const gist = (isFileTool && reads?.join(', ')) || undefined;
  const isShort = text.length <= MAX_UNFOLDED_CHARS && !text.includes('\n');
  if (isSaid || (isShort && gist === undefined)) return content;

  const lines = text.split('\n');
  const summary = [
    h(
      'span',
      { class: 'grow clipped' },
      (gist ?? lines.find((line) => line.trim()) ?? '').slice(0, MAX_UNFOLDED_CHARS),
    ),
    lines.length > 1 && h('span', { class: 'muted size' }, t.reading.lines(lines.length, turn.omittedChars > 0)),
  ];
  return fold(`text ${seq}`, summary, content);
}

function editFold(seq: number, { path, before, after }: FileEdit): Child {
  const lines = linesBetween(before, after);
  const name = h('span', { class: 'mono grow' }, path);
  if (lines.length === 0) return h('p', {}, name);
  const amountOf = (kind: string): number => lines.filter((line) => kindOf(line) === kind).length;
  const counts = lineCounts({ linesAdded: amountOf('added'), linesRemoved: amountOf('removed') });
  const table = diffTable(lines, { path, hidesNumbers: true });
  return fold(`edit ${seq} ${path}`, [name, counts], table, {
    class: 'fold edit',
    open: lines.length <= MAX_OPEN_LINES,
  });
}

function todoItem({ text, status }: Todo): Child {
  const mark = h('span', { role: 'img', 'aria-label': t.reading.todos[status] }, icon(TODO_ICONS[status]));
  return h('li', {}, mark, text);
}
