// Other programs' SQLite databases, read in place and never changed. SQLite itself turns each row into one line of
// JSON, so both readers give the same bytes.

import { KitError, messageOf } from '../errors/errors.ts';
import { type ByteSource, spoolFrom } from '../files/byte-source.ts';
import { isObject, type JsonObject, tryParseJson } from '../json/json.ts';
import type { Surroundings } from '../places/user-folders.ts';
import { type Access, chooseAccess } from './access.ts';
import { findReader, type Reader } from './readers.ts';

const TRIES_AGAINST_A_WRITER = 3;

export interface Query {
  /** Each field of a row, and the SQL expression that gives it. What a JSON function returns stays JSON. */
  readonly select: Readonly<Record<string, string>>;
  /** All that follows `FROM`. Values go in through `sqlText`. */
  readonly from: string;
}

export function queryDatabase(file: string, query: Query, surroundings: Surroundings): JsonObject[] {
  const lines = readSteadily(file, surroundings, (reader, access) => reader.collect(access, [toSql(query)]));
  return lines.map(tryParseJson).filter(isObject);
}

/** The rows of all the queries as JSON lines, of any size, from one moment of the database. */
export function spoolQueries(
  file: string,
  queries: readonly Query[],
  surroundings: Surroundings,
  name: string,
): ByteSource {
  return readSteadily(
    file,
    surroundings,
    (reader, access) => spoolFrom(name, (descriptor) => reader.writeTo(descriptor, access, queries.map(toSql))),
    (torn) => torn.close(),
  );
}

/** A string as an SQL value. Hex, because the `sqlite3` program gives a meaning to some lines of its input. */
export function sqlText(value: string): string {
  return `CAST(x'${Buffer.from(value).toString('hex')}' AS TEXT)`;
}

function toSql({ select, from }: Query): string {
  const fields = Object.entries(select).map(([name, expression]) => `'${name}', ${expression}`);
  return `SELECT json_object(${fields.join(', ')}) AS line FROM ${from}`;
}

/** Reads again where the database's owner started or stopped meanwhile. */
function readSteadily<T>(
  file: string,
  surroundings: Surroundings,
  read: (reader: Reader, access: Access) => T,
  discard?: (torn: T) => void,
): T {
  const reader = findReader(surroundings);
  const cannotRead = (cause: string): KitError => new KitError('io', `Cannot read ${file}: ${cause}.`);
  if (!reader) throw cannotRead('an SQLite database needs Node 22.16 or later, or the sqlite3 program on the PATH');
  for (let attempt = 0; attempt < TRIES_AGAINST_A_WRITER; attempt++) {
    const access = chooseAccess(file, surroundings.platform);
    try {
      const result = read(reader, access);
      if (access.stillHolds()) return result;
      discard?.(result);
    } catch (error) {
      if (access.stillHolds()) throw cannotRead(messageOf(error).replace(/\.$/, ''));
    }
  }
  throw cannotRead('it kept changing while it was read');
}
