// Times are whole seconds, and many messages share one, so the order is that of `rowid`.
import { groupBy } from '../../lib/collections/group-by.ts';
import type { ByteSource } from '../../lib/files/byte-source.ts';
import { asInteger, asString, type JsonObject } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { type Query, queryDatabase, spoolQueries, sqlText } from '../../lib/sqlite/query.ts';
import type { StoredSession } from '../contract/store.ts';
import { holdRecords } from '../reading/rendered-records.ts';
import { chosenTitle } from './header.ts';
import type { Project } from './projects.ts';

export const KNOWN_TABLES = ['sessions', 'messages'];

/** Large and never read: attachments, images, and whole copies of edited files. */
const UNREAD_FIELDS = ['Data', 'data', 'url', 'metadata', 'responses_data'].map((field) => `'$.data.${field}'`);

/** One damaged row must not fail the whole query. Its `parts` is null. */
const MESSAGE = {
  id: 'm.id',
  session: 's.id',
  role: 'm.role',
  model: 'm.model',
  provider: 'm.provider',
  createdAt: 'm.created_at',
  isSummary: 'm.is_summary_message OR m.id IS s.summary_message_id',
  parts: `json(CASE WHEN json_valid(m.parts) THEN (
    SELECT json_group_array(json_remove(value, ${UNREAD_FIELDS.join(', ')}))
    FROM json_each(m.parts) WHERE type = 'object') END)`,
};

const OF_SESSION = 'FROM messages WHERE session_id = s.id';
const FIRST_REPLY = `coalesce((SELECT rowid ${OF_SESSION} AND role = 'assistant' ORDER BY rowid LIMIT 1), 0)`;

/** How a session ended shows in the last reply that the model finished, a summary aside, and in all that follows. */
const LAST_REPLY = `coalesce((SELECT rowid ${OF_SESSION} AND role = 'assistant' AND finished_at IS NOT NULL
  AND NOT is_summary_message ORDER BY rowid DESC LIMIT 1), 0)`;
const TAIL = `${OF_SESSION} AND rowid >= ${LAST_REPLY}`;

/** A reply is rewritten as it streams in, many times in one second, so its length is part of the stamp. */
const LISTING: Query = {
  select: {
    id: 's.id',
    parent: 's.parent_session_id',
    title: 's.title',
    updated: `(SELECT max(updated_at) ${TAIL})`,
    extent: `s.message_count || '-' || (SELECT sum(length(parts)) ${TAIL})`,
  },
  from: `sessions s WHERE EXISTS (SELECT 1 ${OF_SESSION})`,
};

const ENDS: Query = {
  select: MESSAGE,
  from: `sessions s CROSS JOIN messages m
    ON m.rowid IN (SELECT rowid ${OF_SESSION} AND rowid < ${FIRST_REPLY} UNION SELECT rowid ${TAIL}) ORDER BY m.rowid`,
};

export function sessionsOfProject({ database, cwd }: Project, surroundings: Surroundings): StoredSession[] {
  let ends: Map<unknown, JsonObject[]> | undefined;

  return queryDatabase(database, LISTING, surroundings).map((row): StoredSession => {
    const id = String(row.id);
    const location = `${database}#${id}`;
    const title = chosenTitle(row.title);
    const header = { crushSession: { id, cwd, title, parent: asString(row.parent) } };
    const openEnds = (): ByteSource => {
      ends ??= readEnds(database, surroundings);
      return holdRecords(location, [header, ...(ends.get(id) ?? [])]);
    };
    return {
      location,
      id,
      cwd,
      title,
      modifiedAt: (asInteger(row.updated) ?? 0) * 1000,
      stamp: `${row.updated}-${row.extent}-${sha256(JSON.stringify(header))}`,
      isSubagent: header.crushSession.parent !== undefined,
      open: () => spoolQueries(database, wholeSession(id, header.crushSession), surroundings, location),
      openEnds,
    };
  });
}

function wholeSession(id: string, session: JsonObject): Query[] {
  return [
    { select: { crushSession: `json(${sqlText(JSON.stringify(session))})` }, from: '(SELECT 1)' },
    {
      select: MESSAGE,
      from: `sessions s JOIN messages m ON m.session_id = s.id WHERE s.id = ${sqlText(id)} ORDER BY m.rowid`,
    },
  ];
}

/** All at once: a query for each session would start a process for each, where the `sqlite3` program reads. */
function readEnds(database: string, surroundings: Surroundings): Map<unknown, JsonObject[]> {
  return groupBy(queryDatabase(database, ENDS, surroundings), ({ session }) => session);
}
