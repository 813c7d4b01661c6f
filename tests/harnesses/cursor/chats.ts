// Made-up chats, in the shapes that Cursor stores.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { TestContext } from 'node:test';
import { sqlText } from '../../../tools/lib/sqlite/query.ts';
import { runSql } from '../../support/database.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { readSessions } from '../families/vscode/sessions.ts';

export const START = Date.parse('2026-03-01T10:00:00Z');
export const BUILD = 'Rounding\n\nImplement the plan as specified, it is attached for your reference. And so on.';

const TABLES = ['ItemTable', 'cursorDiskKV']
  .map((name) => `CREATE TABLE IF NOT EXISTS ${name} (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB);`)
  .join('\n');

export const user = (text: string, fields = {}) => ({ type: 1, text, ...fields });
export const said = (text: string, fields = {}) => ({ type: 2, text, ...fields });

export function tool(name: string, params: object, result: object | undefined = {}, fields = {}) {
  const [given, answered] = [params, result].map((value) => JSON.stringify(value));
  return said('', {
    toolFormerData: { name, status: 'completed', rawArgs: '', params: given, result: answered, ...fields },
  });
}

export function insert(table: string, rows: Record<string, unknown>) {
  const written = (value) =>
    value === null ? 'NULL' : sqlText(typeof value === 'string' ? value : JSON.stringify(value));
  const statements = Object.entries(rows).map(
    ([key, value]) => `INSERT INTO ${table} VALUES (${sqlText(key)}, ${written(value)});`,
  );
  return [TABLES, 'BEGIN;', ...statements, 'COMMIT;'].join('\n');
}

/** The rows of one chat of the editor. Its bubbles' keys sort against their order. */
export function chatRows(id: string, bubbles, fields = {}) {
  const headers = bubbles.map(({ type }, index) => ({ bubbleId: `b${9000 - index}`, type }));
  const workspaceIdentifier = { id: 'one', uri: { scheme: 'file', path: '/shop' } };
  const chat = {
    _v: 10,
    status: 'completed',
    createdAt: START,
    workspaceIdentifier,
    fullConversationHeadersOnly: headers,
  };
  const rows = bubbles.map((bubble, index) => [
    `bubbleId:${id}:${headers[index].bubbleId}`,
    { _v: 3, createdAt: new Date(START + index * 1000).toISOString(), ...bubble },
  ]);
  return { [`composerData:${id}`]: { ...chat, ...fields }, ...Object.fromEntries(rows) };
}

export function createCursor(t: TestContext) {
  const sandbox = createSandbox(t);
  sandbox.provide('sqlite3');
  const userFolder = path.join(sandbox.home, '.config/Cursor/User');
  const database = path.join(userFolder, 'globalStorage/state.vscdb');
  const sessions = () => readSessions('cursor', sandbox);
  const put = (rows) => runSql(database, insert('cursorDiskKV', rows));
  return {
    ...{ ...sandbox, userFolder, database, sessions, put },

    async read(bubbles, fields = {}) {
      fs.rmSync(database, { force: true });
      put(chatRows('aaaa', bubbles, fields));
      return (await sessions())[0];
    },

    saveTranscript(id: string, rows, project = 'shop') {
      const file = path.join(sandbox.home, '.cursor/projects', project, 'agent-transcripts', id, `${id}.jsonl`);
      return sandbox.write(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    },

    /** `archived` are the messages that a compaction took out. */
    saveCliChat(id: string, messages, { archived = [], meta = {}, ranIn = '/shop' } = {}) {
      const blobs = new Map<string, Buffer>();
      const reference = (field: number, data: Buffer) => {
        const hash = createHash('sha256').update(data).digest();
        blobs.set(hash.toString('hex'), data);
        return Buffer.concat([Buffer.from([field * 8 + 2, 32]), hash]);
      };
      const list = (items) => Buffer.concat(items.map((message) => reference(1, Buffer.from(JSON.stringify(message)))));
      const mode = Buffer.from([80, 1]);
      const root = Buffer.concat([
        list(messages),
        mode,
        ...(archived.length > 0 ? [reference(13, list(archived))] : []),
      ]);
      const latestRootBlobId = reference(1, root).subarray(2).toString('hex');
      const about = Buffer.from(
        JSON.stringify({ agentId: id, name: 'New Agent', createdAt: START, latestRootBlobId, ...meta }),
      );
      const file = path.join(
        sandbox.home,
        '.cursor/chats',
        createHash('md5').update(ranIn).digest('hex'),
        id,
        'store.db',
      );
      const rows = [...blobs]
        .reverse()
        .map(([hash, data]) => `INSERT INTO blobs VALUES ('${hash}', x'${data.toString('hex')}');`);
      const tables =
        'CREATE TABLE blobs (id TEXT PRIMARY KEY, data BLOB); CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT);';
      runSql(
        file,
        ['BEGIN;', tables, ...rows, `INSERT INTO meta VALUES ('0', '${about.toString('hex')}'); COMMIT;`].join('\n'),
      );
      return file;
    },
  };
}
