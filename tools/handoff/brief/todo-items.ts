import type { Payload, TodoItem, UserWords } from '../payload.ts';
import { type Item, line, lineItem } from './item.ts';
import { requestsAfter } from './words-in-order.ts';

/** After so many requests an open todo may well have been forgotten rather than left to do. */
const STALE_AFTER_REQUESTS = 3;

/** Those in progress first. */
export function openTodoItems({ todos }: Payload, words: readonly UserWords[]): Item[] {
  return ['in_progress', 'pending']
    .flatMap((status) => todos.filter((todo) => todo.status === status))
    .map((todo) => openTodoItem(todo, words));
}

export function doneTodoItems({ todos }: Payload): Item[] {
  return todos
    .filter(({ status }) => status === 'completed')
    .map(({ seq, text }) => lineItem({ section: 'doneTodos', noun: 'done todo', seq }, `- ${line(text)} (#${seq})`));
}

function openTodoItem({ seq, text, status, inherited }: TodoItem, words: readonly UserWords[]): Item {
  const label = status === 'in_progress' ? 'In progress' : 'Not started';
  const requests = requestsAfter(words, seq);
  const stale = requests >= STALE_AFTER_REQUESTS ? `, not touched in the last ${requests} requests` : '';
  const remark = inherited ? ', from the session before; it may have been done since' : stale;
  return lineItem({ section: 'openTodos', noun: 'open todo', seq }, `- ${label}: ${line(text)} (#${seq}${remark})`);
}
