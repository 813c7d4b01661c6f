import type { Todo, TodoChange } from '../../transcript/turn.ts';
import type { TodoItem } from '../payload.ts';

export type TrackedTodo = TodoItem & { readonly id?: string };

export function replaceTodos(todos: readonly Todo[], seq: number): TrackedTodo[] {
  return todos.map(({ text, status }) => ({ seq, text, status }));
}

export function freezeTodos(todos: readonly TrackedTodo[]): TrackedTodo[] {
  return todos.map((todo) => (todo.status === 'completed' ? todo : { ...todo, frozen: true }));
}

export function changeTodo(todos: TrackedTodo[], { id, text, status }: TodoChange, seq: number): TrackedTodo[] {
  const known = id === undefined ? undefined : todos.findLast((todo) => todo.id === id);
  if (status === 'deleted') return todos.filter((todo) => todo !== known);
  // The item may have been made in another session that shares the list.
  const changed = { id, seq, text: text ?? known?.text ?? `Task ${id}`, status: status ?? known?.status ?? 'pending' };
  // Numbering starts again once a list is finished, so a creation never overwrites a completed item.
  const isNew = !known || (text !== undefined && status === 'pending' && known.status === 'completed');
  return isNew ? [...todos, changed] : todos.map((todo) => (todo === known ? changed : todo));
}
