// The store of engine 1, which headless runs still use. The same file holds the login's tokens, so only the tables of
// conversations are ever named, and of a conversation only its history, summary and model.

import { statSync } from 'node:fs';
import type { ByteSource } from '../../lib/files/byte-source.ts';
import { asInteger, asString, type JsonObject } from '../../lib/json/json.ts';
import { memoize } from '../../lib/laziness/memoize.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { type Query, queryDatabase, spoolQueries, sqlText } from '../../lib/sqlite/query.ts';
import type { StoredSession } from '../contract/store.ts';
import { rendered } from './rendered.ts';

/** A query for each session would start a process for each, where the `sqlite3` program does the reading. */
const SESSIONS_PER_QUERY = 50;
const EXCHANGES_AT_EACH_END = 3;
/** One damaged row must not fail the whole query. */
const VALUE = "CASE WHEN json_valid(c.value) THEN c.value ELSE '{}' END";

/** The first table holds every conversation. The second, which is older, holds only the last of each folder. */
const COLUMNS = {
  conversations_v2: { id: 'c.conversation_id', updated: 'c.updated_at' },
  conversations: { id: `json_extract(${VALUE}, '$.conversation_id')`, updated: 'NULL' },
};
type Table = keyof typeof COLUMNS;
export const TABLES = Object.keys(COLUMNS) as Table[];

/** Without the images, and without what hooks added to a prompt. */
const EXCHANGE = {
  said: "json_extract(h.value, '$.user.content')",
  saidAt: "json_extract(h.value, '$.user.timestamp')",
  reply: "json_extract(h.value, '$.assistant')",
  repliedAt: "json_extract(h.value, '$.request_metadata.stream_end_timestamp_ms')",
};

export function sessionsInDatabase(file: string, surroundings: Surroundings): StoredSession[] {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats) return [];
  const tables = queryDatabase(file, { select: { name: 'name' }, from: 'sqlite_master' }, surroundings);
  const present = TABLES.filter((table) => tables.some(({ name }) => name === table));
  return present.flatMap((table) => sessionsInTable(file, table, stats.mtimeMs, surroundings));
}

function sessionsInTable(file: string, table: Table, fileTime: number, surroundings: Surroundings): StoredSession[] {
  const { id: idColumn, updated } = COLUMNS[table];
  // Without a time, only the size tells that a conversation has gone on.
  const select = { id: idColumn, cwd: 'c.key', updated, stamp: `coalesce(${updated}, length(c.value))` };
  const listing = { select, from: `${table} c WHERE ${idColumn} IS NOT NULL ORDER BY ${updated} DESC` };
  const rows = queryDatabase(file, listing, surroundings);
  const isRow = ({ id, cwd }: JsonObject): string =>
    `(c.key = ${sqlText(String(cwd))} AND ${idColumn} = ${sqlText(String(id))})`;
  const endsOfBatch = memoize((first: number) => {
    const batch = rows.slice(first, first + SESSIONS_PER_QUERY);
    return queryDatabase(file, endsOf(table, batch.map(isRow).join(' OR ')), surroundings);
  });

  return rows.map((row, index) => {
    const [id, cwd] = [String(row.id), asString(row.cwd)];
    const location = `${file}#${id}`;
    const openEnds = (): ByteSource => {
      const ends = endsOfBatch(index - (index % SESSIONS_PER_QUERY));
      return rendered(
        location,
        { id, cwd },
        ends.filter((end) => end.id === row.id && end.cwd === row.cwd),
      );
    };
    return {
      location,
      id,
      cwd,
      modifiedAt: asInteger(row.updated) ?? fileTime,
      stamp: String(row.stamp),
      open: () => spoolQueries(file, wholeSession(table, isRow(row)), surroundings, location),
      openEnds,
    };
  });
}

function wholeSession(table: Table, where: string): Query[] {
  const model = `json_extract(${VALUE}, '$.model_info.model_id')`;
  const header = {
    kiroSession: `json_object('id', ${COLUMNS[table].id}, 'cwd', c.key, 'model', ${model})`,
    summary: `json_extract(${VALUE}, '$.latest_summary[0]')`,
    isDamaged: 'NOT json_valid(c.value)',
  };
  return [
    { select: header, from: `${table} c WHERE ${where}` },
    { select: EXCHANGE, from: `${table} c, json_each(${VALUE}, '$.history') h WHERE ${where} ORDER BY h.key` },
  ];
}

function endsOf(table: Table, where: string): Query {
  const lastOnes = `json_array_length(${VALUE}, '$.history') - ${EXCHANGES_AT_EACH_END}`;
  const chosen = `SELECT ${COLUMNS[table].id} AS id, c.key AS cwd, ${VALUE} AS value, ${lastOnes} AS lastOnes
    FROM ${table} c WHERE ${where} LIMIT ${SESSIONS_PER_QUERY}`;
  return {
    select: { id: 's.id', cwd: 's.cwd', ...EXCHANGE },
    from: `(${chosen}) s, json_each(s.value, '$.history') h
      WHERE h.key < ${EXCHANGES_AT_EACH_END} OR h.key >= s.lastOnes ORDER BY h.key`,
  };
}
