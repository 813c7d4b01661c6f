// These run through `node:sqlite` where this Node has it, and through the `sqlite3` program where it does not.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, type TestContext, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { readRange } from '../../../tools/lib/files/byte-source.ts';
import { chooseAccess } from '../../../tools/lib/sqlite/access.ts';
import { queryDatabase, spoolQueries, sqlText } from '../../../tools/lib/sqlite/query.ts';
import { findReader } from '../../../tools/lib/sqlite/readers.ts';
import { fingerprint, holdOpen, needsSqlite3, runSql } from '../../support/database.ts';
import { createSandbox, repositoryRoot } from '../../support/sandbox.ts';

const NOTES = { select: { text: 'text' }, from: 'notes ORDER BY rowid' };

function setUp(t: TestContext, journalMode = 'wal') {
  const sandbox = createSandbox(t);
  sandbox.provide('sqlite3');
  const folder = path.join(sandbox.home, 'a b?c#d%20é');
  const file = path.join(folder, 'notes.db');
  runSql(file, `PRAGMA journal_mode = ${journalMode}; CREATE TABLE notes (text); INSERT INTO notes VALUES ('old');`);
  const readUnchanged = () => {
    const before = fingerprint(folder);
    const rows = queryDatabase(file, NOTES, sandbox.surroundings);
    assert.deepEqual(fingerprint(folder), before);
    return rows.map((row) => row.text);
  };
  return { sandbox, folder, file, readUnchanged };
}

async function withNewRowInLog(t: TestContext) {
  const database = setUp(t);
  const writer = holdOpen(t, database.file);
  await writer.run(`INSERT INTO notes VALUES ('new');`);
  return { ...database, writer };
}

describe('reading a database', needsSqlite3, () => {
  for (const journalMode of ['wal', 'delete']) {
    test(`a closed one in ${journalMode} mode gets no sidecar`, (t) => {
      assert.deepEqual(setUp(t, journalMode).readUnchanged(), ['old']);
    });
  }

  test('a live one shows what is committed to its log, and nothing else', async (t) => {
    const { writer, readUnchanged } = await withNewRowInLog(t);
    await writer.run(`BEGIN; INSERT INTO notes VALUES ('uncommitted');`);
    assert.deepEqual(readUnchanged(), ['old', 'new']);
  });

  test('the log of a killed writer is read, with its index or without, and is not checkpointed', async (t) => {
    const { file, writer, readUnchanged } = await withNewRowInLog(t);
    await writer.kill();
    assert.deepEqual(readUnchanged(), ['old', 'new']);
    fs.rmSync(`${file}-shm`);
    assert.deepEqual(readUnchanged(), ['old', 'new']);
  });

  test('a log that holds no commit is not deleted', async (t) => {
    const { file, writer, readUnchanged } = await withNewRowInLog(t);
    await writer.kill();
    fs.rmSync(`${file}-shm`);
    for (const size of [1_000, 32, 0]) {
      fs.truncateSync(`${file}-wal`, size);
      assert.deepEqual(readUnchanged(), ['old']);
    }
  });

  test('a log with a flipped bit in any part is not deleted', async (t) => {
    const { file, writer, readUnchanged } = await withNewRowInLog(t);
    await writer.kill();
    fs.rmSync(`${file}-shm`);
    const intact = fs.readFileSync(`${file}-wal`);
    const eachWordOfTheHeaders = Array.from({ length: 14 }, (_, word) => word * 4 + 3);
    for (const place of [...eachWordOfTheHeaders, intact.length - 1]) {
      fs.writeFileSync(`${file}-wal`, Buffer.from(intact).fill(intact[place] ^ 1, place, place + 1));
      assert.deepEqual(readUnchanged(), ['old'], `byte ${place}`);
    }
  });

  test('the log of an emptied database is not deleted, with its index or without', async (t) => {
    const { file, folder, writer, readUnchanged } = await withNewRowInLog(t);
    await writer.kill();
    fs.truncateSync(file);
    for (const prepare of [() => {}, () => fs.rmSync(`${file}-shm`)]) {
      prepare();
      const before = fingerprint(folder);
      assert.throws(readUnchanged, /no such table/);
      assert.deepEqual(fingerprint(folder), before);
    }
  });

  test('one in a read-only folder opens, with a log or without', async (t) => {
    const [closed, killed] = [setUp(t), await withNewRowInLog(t)];
    await killed.writer.kill();
    fs.rmSync(`${killed.file}-shm`);
    for (const { folder } of [closed, killed]) fs.chmodSync(folder, 0o555);
    try {
      assert.deepEqual([closed.readUnchanged(), killed.readUnchanged()], [['old'], ['old', 'new']]);
    } finally {
      for (const { folder } of [closed, killed]) fs.chmodSync(folder, 0o755);
    }
  });

  test('the log is found through a link to the database', async (t) => {
    const { sandbox, file } = await withNewRowInLog(t);
    const link = path.join(sandbox.cwd, 'link.db');
    fs.symlinkSync(file, link);
    assert.equal(queryDatabase(link, NOTES, sandbox.surroundings).length, 2);
  });

  test('a read without locks is void once a writer has come', async (t) => {
    const { file } = setUp(t);
    const access = chooseAccess(file, process.platform);
    assert.equal(access.stillHolds(), true);
    await holdOpen(t, file).run(`INSERT INTO notes VALUES ('new');`);
    assert.equal(access.stillHolds(), false);
  });

  test("any text goes in and comes out whole, whatever the user's .sqliterc says", (t) => {
    const { sandbox, file } = setUp(t);
    fs.writeFileSync(path.join(sandbox.home, '.sqliterc'), '.mode box\n.headers on\n');
    const text = `it's "🙂"\n.quit\n\u001b[0m; --`;
    const query = { select: { text: sqlText(text), nested: `json('{"a":[1]}')`, none: 'NULL' }, from: 'notes' };
    assert.deepEqual(queryDatabase(file, query, sandbox.surroundings), [{ text, nested: { a: [1] }, none: null }]);
  });

  test('several queries spool as JSON lines', (t) => {
    const { sandbox, file } = setUp(t);
    const total = { select: { total: 'count(*)' }, from: 'notes' };
    const source = spoolQueries(file, [total, NOTES], sandbox.surroundings, 'notes');
    t.after(() => source.close());
    assert.equal(readRange(source, 0, source.size).toString(), '{"total":1}\n{"text":"old"}\n');
  });

  test('an error names the file and the cause, and an absent database is not created', (t) => {
    const { sandbox, file } = setUp(t);
    const read = (from: string, query = NOTES) => queryDatabase(from, query, sandbox.surroundings);
    assert.throws(() => read(file, { ...NOTES, from: 'x' }), { message: `Cannot read ${file}: no such table: x.` });
    const text = sandbox.write('text.db', 'Not a database at all. '.repeat(50));
    assert.throws(() => read(text), { message: `Cannot read ${text}: file is not a database.` });
    assert.throws(() => read(path.join(sandbox.cwd, 'absent.db')), { code: 'ENOENT' });
    assert.deepEqual(fs.readdirSync(sandbox.cwd), ['text.db']);
  });
});

test('with no reader, the error says what would read it', (t) => {
  const sandbox = createSandbox(t);
  if (findReader(sandbox.surroundings)) return t.skip('this Node has node:sqlite');
  const file = sandbox.write('notes.db', '');
  assert.throws(() => queryDatabase(file, NOTES, sandbox.surroundings), /Node 22\.16 or later, or the sqlite3 program/);
});

test('looking for a reader prints no warning', () => {
  const library = pathToFileURL(path.join(repositoryRoot, 'tools/lib/sqlite/readers.ts'));
  const script = `import('${library}').then((m) => m.findReader({ cwd: '.', env: {}, platform: 'linux' }))`;
  const run = spawnSync(process.execPath, ['--import=tsx', '-e', script], { cwd: repositoryRoot, encoding: 'utf8' });
  assert.deepEqual([run.status, run.stderr], [0, '']);
});
