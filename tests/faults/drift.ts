// Leaves a file well-formed, and changes what its fields hold.
import fs from 'node:fs';
import { tryParseJson } from '../../tools/lib/json/json.ts';
import { queryDatabase, sqlText } from '../../tools/lib/sqlite/query.ts';
import { runSql } from '../support/database.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { type Below, withEveryNth } from './damage.ts';

type Drift = (below: Below, value: unknown) => void;

const isJson = (text: string) => tryParseJson(text) instanceof Object;

/** For JSON, JSON lines and SQLite. `undefined` for any other file. */
export function driftOf(file: string, sandbox: Sandbox): Drift | undefined {
  const text = fs.readFileSync(file, 'utf8');
  if (text.startsWith('SQLite format 3')) return driftOfDatabase(file, sandbox);
  const records = isJson(text) ? [text] : text.trim().split('\n');
  if (!records.every(isJson)) return undefined;
  return (below, value) => {
    const [every, offset] = [2 + below(40), below(40)];
    const changed = records.map((record, index) => withEveryNth(record, every, offset + index, value));
    fs.writeFileSync(file, changed.map((record) => `${JSON.stringify(record)}\n`).join(''));
  };
}

/** Changes one column of some rows: the whole cell, or one value of the JSON in it. */
function driftOfDatabase(file: string, { surroundings }: Sandbox): Drift {
  const query = (select: Record<string, string>, from: string) => queryDatabase(file, { select, from }, surroundings);
  const tables = query(
    { name: 'name' },
    "sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE '%migration%'",
  );
  const filled = query(
    { name: 'name' },
    `(${tables.map(({ name }) => `SELECT '${name}' AS name FROM "${name}"`).join(' UNION ')})`,
  );
  const columns = filled.flatMap(({ name: table }) =>
    query({ name: 'name' }, `pragma_table_info('${table}') WHERE NOT (pk AND type = 'INTEGER')`).map(({ name }) => [
      `"${table}"`,
      `"${name}"`,
    ]),
  );
  return (below, value) => {
    const [table, column] = columns[below(columns.length)];
    const json = sqlText(JSON.stringify(value) ?? 'null');
    const whole = `json_extract(${json}, '$')`;
    const field = `SELECT fullkey FROM json_tree(${table}.${column}) ORDER BY (id + 1) * ${1 + below(1008)} % 1009`;
    const inner = `iif(typeof(${column}) = 'text' AND json_valid(${column}), json_set(${column}, (${field}), json(${json})), ${whole})`;
    runSql(
      file,
      `UPDATE OR IGNORE ${table} SET ${column} = ${inner} WHERE (rowid + ${below(6)}) % ${1 + below(3)} = 0;`,
    );
  };
}
