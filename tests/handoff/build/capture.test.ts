import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseAttempt } from '../../../tools/handoff/sessions/sharing/attempt.ts';
import { lockName } from '../../../tools/handoff/store/layout.ts';
import { tryLock } from '../../../tools/lib/files/lock.ts';
import { assistant, insertSession, TABLES, user } from '../../harnesses/opencode/records.ts';
import { claudeLog } from '../../support/claude-log.ts';
import { needsSqlite3, runSql } from '../../support/database.ts';
import { createStore, FOUR_FILES } from '../store.ts';

const MANY_IDS = Array.from({ length: 34 }, (_, n) => `s${n}`);

function createHome(t, ids: string[]) {
  const store = createStore(t);
  const files = ids.map((id, n) => {
    const log = claudeLog(id, store.cwd);
    log.user(`Count the stock of ${id}.`);
    const later = log.text().replaceAll('2026-01-05', `${1990 + n}-01-05`);
    return store.write(path.join(store.home, '.claude/projects/work', `${id}.jsonl`), later);
  });
  const capture = (env = {}) => {
    const run = store.handoff(['capture', '--all', '--json'], { env });
    return { status: run.status, ...run.json() };
  };
  return { ...store, files, capture, folderOf: (id: string) => path.join(store.root, 'projects/work', id) };
}

const idsOf = (rows) => rows.map(({ id }) => id);

describe('the cache changes no result', () => {
  const CHANGES = {
    'a truncated timeline': [(home) => fs.truncateSync(path.join(home.folderOf('a'), 'timeline.jsonl'), 20), 'failed'],
    'a missing timeline': [(home) => fs.rmSync(path.join(home.folderOf('a'), 'timeline.jsonl')), 'failed'],
    'an edited brief': [(home) => editUnnoticeably(path.join(home.folderOf('a'), 'HANDOFF.md')), 'built'],
    'an edited session': [(home) => editUnnoticeably(home.files[0]), 'built'],
    'checks that were set': [(home) => home.succeed('config', 'set', 'checks', '["./count"]'), 'built'],
    "a project's new checks": [(home) => home.write('handoff.config.json', '{"checks": ["./count"]}'), 'built'],
  } as const;

  for (const [name, [change, list]] of Object.entries(CHANGES)) {
    test(`after ${name}`, (t) => {
      const home = createHome(t, ['a']);
      for (const file of home.files) fs.utimesSync(file, 2e9, 2e9);
      home.capture();
      change(home);
      const report = home.capture();
      assert.deepEqual([idsOf(report[list]), report.unchanged], [['a'], 0]);

      const again = home.capture();
      fs.rmSync(path.join(home.root, 'cache'), { recursive: true });
      assert.deepEqual(home.capture(), again);
    });
  }

  test('and spares opening what has not changed', (t) => {
    const home = createHome(t, ['a']);
    home.capture();
    const refusal = `const fs = require('node:fs'), { openSync } = fs;
      fs.openSync = (file, ...rest) => /(a|timeline).jsonl$/.test(file) ? process.exit(9) : openSync(file, ...rest);`;
    assert.equal(home.capture({ NODE_OPTIONS: `--require ${home.write('refuse.cjs', refusal)}` }).unchanged, 1);
  });

  /** Keeps the size, and the time of the last write. */
  function editUnnoticeably(file: string) {
    const { atime, mtime } = fs.statSync(file);
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('stock', 'stack'));
    fs.utimesSync(file, atime, mtime);
  }
});

describe('a capture that is shared out', { skip: os.availableParallelism() < 2 && 'needs two cores' }, () => {
  test('reports as one that is not', (t) => {
    const home = createHome(t, MANY_IDS);
    home.succeed('build', 's7');
    fs.appendFileSync(path.join(home.folderOf('s7'), 'timeline.jsonl'), 'damage');

    const { status, built, failed } = home.capture();

    assert.deepEqual([status, idsOf(failed)], [1, ['s7']]);
    assert.deepEqual(idsOf(built), MANY_IDS.filter((id) => id !== 's7').reverse());
    assert.deepEqual(fs.readdirSync(built[0].folder).sort(), FOUR_FILES);
    assert.equal(home.capture().unchanged, 33);
  });

  test('builds sessions that lie in a database', needsSqlite3, (t) => {
    const home = createHome(t, MANY_IDS.slice(2));
    home.provide('sqlite3');
    const folder = path.join(home.home, '.local/share/opencode');
    fs.mkdirSync(folder, { recursive: true });
    const sessions = ['ses_1', 'ses_2'].map((id) => insertSession(id, [user('Add tax.'), assistant('Added.')]));
    runSql(path.join(folder, 'opencode.db'), [TABLES, ...sessions].join('\n'));
    const { built } = home.capture();
    assert.deepEqual(idsOf(built.filter(({ harness }) => harness === 'opencode')).sort(), ['ses_1', 'ses_2']);
  });

  test('reports what a process had built before it died, and what it had not', (t) => {
    const home = createHome(t, MANY_IDS);
    const crash = `const fs = require('node:fs'), { openSync } = fs;
      const isFatal = (file) => process.argv.includes('--task-from-stdin') && String(file).endsWith('s3.jsonl');
      fs.openSync = (file, ...rest) => isFatal(file) ? process.exit(9) : openSync(file, ...rest);`;

    const { status, built, failed } = home.capture({ NODE_OPTIONS: `--require ${home.write('crash.cjs', crash)}` });

    assert.deepEqual([status, built.length, idsOf(failed)], [1, 32, ['s3', 's1']]);
    assert.equal(failed[0].message, 'The process that was to build it ended with exit 9.');
    assert.deepEqual(idsOf(home.capture().built), ['s3', 's1']);
  });

  test('ends by Ctrl-C, and the next goes on from there', async (t) => {
    const home = createHome(t, MANY_IDS);
    // The oldest session is built last, and its process waits here.
    const lock = tryLock(path.join(home.root, 'locks', lockName('s0')));
    const { child, output } = home.start('handoff', ['capture', '--all']);
    const closed = once(child, 'close');
    while (!fs.existsSync(home.folderOf('s2')) && child.exitCode === null) await sleep(20);

    child.kill('SIGINT');

    assert.deepEqual([await closed, output], [[null, 'SIGINT'], { stdout: '', stderr: '' }]);
    lock.release();
    const { status, built, unchanged } = home.capture();
    assert.deepEqual([status, idsOf(built).at(-1), built.length + unchanged], [0, 's0', 34]);
  });
});

test("a process's answer is a whole result or a failure, and anything else is refused", () => {
  assert.deepEqual(parseAttempt('{"status":"failed","message":"Gone."}'), { status: 'failed', message: 'Gone.' });
  for (const line of ['', 'Debugger attached.', '{"status":"failed"}', '{"status":"created","id":"a"}']) {
    assert.throws(() => parseAttempt(line), /^\w+: The answer of a process of this capture/, line);
  }
});
