// A format that has moved on is named by the listing, the brief and doctor.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { INSTALL } from '../../../tools/install/verbs.ts';
import { jsonLines } from '../../support/claude-log.ts';
import { runInProcess } from '../../support/in-process.ts';
import { fixture } from '../../support/sandbox.ts';
import { createProject } from '../project.ts';

type Project = ReturnType<typeof createProject>;

const novel = (count: number) =>
  jsonLines(Array.from({ length: count }, () => ({ type: 'utterance', said: 'Go on.' })));

async function toldOf(project: Project, id: string) {
  const sessions = (await runInProcess(project, ['sessions', '--all'])).stderr;
  await runInProcess(project, ['capture', '--all']);
  const brief = (await runInProcess(project, ['show', id])).stdout;
  const doctor = (await runInProcess(project, ['doctor', '--json'], INSTALL)).json().notes.join('\n');
  return [sessions, brief, doctor];
}

async function assertAllTell(project: Project, id: string, what: RegExp) {
  for (const told of await toldOf(project, id)) {
    assert.match(told, what);
    assert.match(told, /may be incomplete/);
  }
}

test('a session that goes on in unknown records, but not one with a few of them', async (t) => {
  const project = createProject(t);
  fs.appendFileSync(project.source, novel(3));
  for (const told of await toldOf(project, 'aaaa')) assert.doesNotMatch(told, /incomplete/);

  fs.appendFileSync(project.source, novel(9));

  await assertAllTell(project, 'aaaa', /many records of type "utterance"/);
});

test('a long session in which every reply is of an unknown type', async (t) => {
  const project = createProject(t, (log) => {
    for (let round = 0; round < 100; round++) {
      log.say(`Reply ${round}.`);
      log.user(`Request ${round}.`);
    }
  });
  const text = fs.readFileSync(project.source, 'utf8');
  fs.writeFileSync(project.source, text.replaceAll('"type":"assistant"', '"type":"reply"'));

  await assertAllTell(project, 'aaaa', /many records of type "reply"/);
});

test('a session whose work is in unknown records, between a request and a reply that are read', async (t) => {
  const project = createProject(t, (log) => {
    log.user('Tidy up.');
    for (let step = 0; step < 50; step++) log.rows.push({ type: 'action', output: 'file '.repeat(100) });
    log.say('Nearly.');
    log.say('Done.');
  });

  await assertAllTell(project, 'aaaa', /many records of type "action"/);
});

test('a session with no known record, beside one that is read', async (t) => {
  const project = createProject(t);
  project.write(project.source.replace('aaaa', 'bbbb'), novel(6));

  const { stdout, stderr } = await runInProcess(project, ['sessions']);

  assert.match(stdout, /aaaa/);
  assert.match(stderr, /1 Claude Code session may be incomplete or missing\. It has many records of type "utterance"/);
});

test('a later version', async (t) => {
  const project = createProject(t);
  const timestamp = '2026-01-05T09:00:00.000Z';
  const rows = [
    { type: 'session', version: 4, id: 'bbbb', timestamp, cwd: project.cwd },
    { type: 'message', id: '1', parentId: null, timestamp, message: { role: 'user', content: 'Go.' } },
  ];
  project.write(path.join(project.home, '.pi/agent/sessions/shop/log.jsonl'), jsonLines(rows));

  await assertAllTell(project, 'bbbb', /format version 4/);
});

test('a new table with rows, also for a handoff whose own rows have not changed', async (t) => {
  const project = createProject(t);
  if (!project.provide('sqlite3')) return t.skip('needs sqlite3');
  fs.cpSync(fixture('stores', 'kilo'), project.home, { recursive: true });
  const [{ id }] = JSON.parse(fs.readFileSync(fixture('stores', 'kilo', 'expected.json'), 'utf8')).sessions;
  const database = path.join(project.home, '.local/share/kilo/kilo.db');
  const execute = (sql: string) => execFileSync('sqlite3', [database, sql], { env: project.env });
  execute('CREATE TABLE session_v9 (data); CREATE TABLE theme (name); INSERT INTO theme VALUES (1)');
  for (const told of await toldOf(project, id)) assert.doesNotMatch(told, /incomplete/);

  execute('INSERT INTO session_v9 VALUES (1)');

  await assertAllTell(project, id, /the table "session_v9"/);
});
