import type { JsonObject } from '../../../tools/lib/json/json.ts';
import { sqlText } from '../../../tools/lib/sqlite/query.ts';

export const session = (more: JsonObject = {}) => ({
  info: { id: 'ses_1', directory: '/shop', title: 'Tax', ...more },
});

export const text = (words: string, more: JsonObject = {}) => ({ type: 'text', text: words, ...more });

export const tool = (name: string, input: JsonObject, state: JsonObject = {}) => ({
  type: 'tool',
  tool: name,
  callID: `call_${name}`,
  state: { status: 'completed', input, output: 'done', ...state },
});

export const user = (parts: string | JsonObject[], more: JsonObject = {}) => message('user', parts, more);

export const assistant = (parts: string | JsonObject[], more: JsonObject = {}) =>
  message('assistant', parts, { finish: 'stop', ...more });

function message(role: string, parts: string | JsonObject[], more: JsonObject) {
  const info: JsonObject = { id: 'msg', sessionID: 'ses_1', role, ...more };
  return { info, parts: typeof parts === 'string' ? [text(parts)] : parts };
}

/** The oldest form of the tables: the reader must need no later column. */
export const TABLES = `PRAGMA journal_mode = wal;
  CREATE TABLE session (id text PRIMARY KEY, parent_id, directory, title, revert, time_updated);
  CREATE TABLE message (id text PRIMARY KEY, session_id, time_created, time_updated, data);
  CREATE TABLE part (id text PRIMARY KEY, message_id, time_updated, data);`;

/** SQL that stores a session, with the messages `<id>_m0`, `<id>_m1`… a millisecond apart. */
export function insertSession(id: string, messages: ReturnType<typeof message>[]) {
  const json = (value: unknown) => sqlText(JSON.stringify(value));
  const rows = messages.flatMap(({ info, parts }, at) => [
    `INSERT INTO message VALUES ('${id}_m${at}', '${id}', ${at}, ${at}, ${json(info)});`,
    ...parts.map(
      (part, order) => `INSERT INTO part VALUES ('${id}_m${at}_p${order}', '${id}_m${at}', 0, ${json(part)});`,
    ),
  ]);
  return [`INSERT INTO session VALUES ('${id}', NULL, '/shop', 'Tax', NULL, 0);`, ...rows].join('\n');
}
