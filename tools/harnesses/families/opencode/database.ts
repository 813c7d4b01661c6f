// The store of 1.2 and later. The same file holds credentials, so only the tables of conversations are ever named.
import { type ByteSource, bufferSource } from '../../../lib/files/byte-source.ts';
import { asInteger, asLabel, asObject, asString, type JsonObject } from '../../../lib/json/json.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import { type Query, queryDatabase, spoolQueries, sqlText } from '../../../lib/sqlite/query.ts';
import type { StoredSession } from '../../contract/store.ts';
import { unknownTables } from '../../reading/unknown-tables.ts';
import { TABLES, type Tables } from './tables.ts';
import { chosenTitle } from './title.ts';
import { tablesOfVersion2 } from './version-2/tables.ts';

/** Those that are read, and those with a like name that hold nothing more of the conversation. */
const KNOWN_TABLES = ['session', 'message', 'session_context_epoch', 'session_input', 'session_share'];
const KNOWN_IN_VERSION_2 = ['session_v2', 'session_message', 'session_part', 'session_inbox', 'session_pending'];

/** A query for each session would start a process for each, where the `sqlite3` program does the reading. */
const SESSIONS_PER_QUERY = 200;

const SCHEMA: Query = {
  select: { name: 'name' },
  from: `(SELECT name FROM sqlite_master WHERE type = 'table'
    UNION ALL SELECT 'session_v2.' || name FROM pragma_table_info('session_v2'))`,
};

/**
 * An upgraded session is in both the old and the new tables. The new ones come first, since they give the whole
 * session.
 */
export function sessionsInDatabase(file: string, surroundings: Surroundings): StoredSession[] {
  const schema = schemaOf(file, surroundings);
  if (!isVersion2(schema)) return sessionsIn(TABLES, file, surroundings);
  const generations = [tablesOfVersion2(schema), ...(schema.has('session') ? [TABLES] : [])];
  return generations.flatMap((tables) => sessionsIn(tables, file, surroundings));
}

export function unknownTablesIn(file: string, surroundings: Surroundings): string[] {
  const further = isVersion2(schemaOf(file, surroundings)) ? KNOWN_IN_VERSION_2 : [];
  return unknownTables(file, [...KNOWN_TABLES, ...further], surroundings);
}

function schemaOf(file: string, surroundings: Surroundings): Set<string> {
  return new Set(queryDatabase(file, SCHEMA, surroundings).map(({ name }) => String(name)));
}

function isVersion2(schema: ReadonlySet<string>): boolean {
  return schema.has('session_v2') && schema.has('session_message');
}

function sessionsIn(tables: Tables, file: string, surroundings: Surroundings): StoredSession[] {
  const rows = queryDatabase(file, tables.listing, surroundings);
  const ids = rows.map((row) => String(asObject(row.info).id));
  const ends = new Map<string, JsonObject[]>();
  const readEnds = (batch: string[]): void => {
    const messages = queryDatabase(file, tables.ends(batch.map(sqlText).join(', ')), surroundings);
    for (const id of batch) ends.set(id, []);
    for (const message of messages) ends.get(String(asObject(message.info).sessionID))?.push(message);
  };

  return rows.map((row, index): StoredSession => {
    const info = asObject(row.info);
    const id = String(info.id);
    const location = `${file}#${id}`;
    const openEnds = (): ByteSource => {
      const first = index - (index % SESSIONS_PER_QUERY);
      if (!ends.has(id)) readEnds(ids.slice(first, first + SESSIONS_PER_QUERY));
      const lines = [{ info }, ...(ends.get(id) ?? [])].map((record) => `${JSON.stringify(record)}\n`);
      return bufferSource(location, Buffer.from(lines.join('')));
    };
    const open = (): ByteSource => {
      const [session, messages] = [tables.session(sqlText(id)), tables.messages(sqlText(id))];
      // The session's record, which tells of an undo, is repeated at the end, for a listing that reads only there.
      return spoolQueries(file, [session, messages, ...(info.revert ? [session] : [])], surroundings, location);
    };
    return {
      location,
      id,
      modifiedAt: asInteger(row.updated) ?? 0,
      stamp: `${row.updated}-${asLabel(asObject(info.revert).messageID) ?? ''}`,
      cwd: asString(info.directory),
      title: chosenTitle(info.title),
      isSubagent: asString(info.parentID) !== undefined,
      open,
      // After an undo, the conversation's end is not among the last rows.
      openEnds: info.revert || row.wasCut ? undefined : openEnds,
    };
  });
}
