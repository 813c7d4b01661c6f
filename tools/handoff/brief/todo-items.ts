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

function openTodoItem(todo: TodoItem, words: readonly UserWords[]): Item {
  const { seq, text, status } = todo;
  const label = status === 'in_progress' ? 'In progress' : 'Not started';
  const place = { section: 'openTodos', noun: 'open todo', seq } as const;
  return lineItem(place, `- ${label}: ${line(text)} (#${seq}${doubtAbout(todo, words)})`);
}

function doubtAbout({ seq, inherited, frozen }: TodoItem, words: readonly UserWords[]): string {
  if (inherited) return ', from the session before; it may have been done since';
  if (frozen) return ', from before the agent lost its todo tool; it may have been done since';
  const requests = requestsAfter(words, seq);
  return requests >= STALE_AFTER_REQUESTS ? `, not touched in the last ${requests} requests` : '';
}
