import { existsSync } from 'node:fs';
import { KitError } from '../../lib/errors/errors.ts';
import { asString, type JsonObject } from '../../lib/json/json.ts';
import { currentSurroundings } from '../../lib/places/user-folders.ts';
import { queryDatabase } from '../../lib/sqlite/query.ts';
import { asTodos } from '../../transcript/fields.ts';
import type { Todo } from '../../transcript/turn.ts';

const CHECKLIST_ITEM = /^[ \t]*[-*] \[([ xX])\] +(.+)$/gm;

/** The agent keeps its list with free-form SQL, so only the database can tell what came of it. */
export function changesTodos(tool: string, input: JsonObject): boolean {
  const query = tool === 'sql' ? (asString(input.query) ?? '') : '';
  return /\btodos\b/i.test(query) && /\b(?:insert|replace|update|delete)\b/i.test(query);
}

export function readTodos(database: string): Todo[] {
  if (!existsSync(database)) throw new KitError('io', `${database} does not exist.`);
  const query = { select: { title: 'title', status: 'status' }, from: 'todos ORDER BY rowid' };
  // The surroundings serve only to find the sqlite3 program.
  return asTodos(queryDatabase(database, query, currentSurroundings())) ?? [];
}

/** Early releases passed the whole list as Markdown. */
export function todosInChecklist(markdown: string): Todo[] {
  return Array.from(markdown.matchAll(CHECKLIST_ITEM), ([, mark, text = '']) => ({
    text: text.trim(),
    status: mark === ' ' ? 'pending' : 'completed',
  }));
}
