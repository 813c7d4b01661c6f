import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { format } from '../../../tools/harnesses/aider/format.ts';
import { store } from '../../../tools/harnesses/aider/store.ts';
import { runInProcess } from '../../support/in-process.ts';
import { assertEndsAgree } from '../../support/listing.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { CTRL_C, FIX, program, reply, start, TOKENS, user } from './history.ts';

const HISTORY = '.aider.chat.history.md';
const FIRST = start('2026-03-01 10:00:00') + FIX;
const SECOND = `${start('2026-03-02 09:30:00')}${user('Add a changelog.')}${reply('Added.')}${program(TOKENS)}`;

function createProject(t: TestContext, history: string | Buffer) {
  const sandbox = createSandbox(t);
  sandbox.git(['init', '--quiet']);
  const file = sandbox.write(HISTORY, history);
  const list = (changes = {}) => {
    const warnings: string[] = [];
    const sessions = store.list({ ...sandbox.surroundings, ...changes }, (warning) => warnings.push(warning));
    return { sessions, warnings, days: sessions.map(({ id }) => id?.slice(0, 8)) };
  };
  return { ...sandbox, file, list };
}

test('each launch with work in it is a session, whose id outlasts later ones', (t) => {
  const { list, file, cwd, write } = createProject(t, FIRST + start('2026-03-01 11:00:00') + user('/exit'));
  const [before] = list().sessions;
  fs.appendFileSync(file, SECOND + SECOND);

  const { sessions, days } = list({ cwd: path.dirname(write('src/cart.py', '')) });

  assert.deepEqual(days, ['20260301', '20260302', '20260302']);
  assert.equal(new Set(sessions.map(({ id }) => id)).size, 3);
  assert.deepEqual([sessions[0].id, sessions[0].stamp, sessions[0].cwd], [before.id, before.stamp, cwd]);
});

test('a byte order mark, CRLF and UTF-16 hide no session', (t) => {
  const text = `\ufeff${(FIRST + SECOND).trimStart().replaceAll('\n', '\r\n')}`;
  for (const encoding of ['utf8', 'utf16le'] as const) {
    assert.deepEqual(createProject(t, Buffer.from(text, encoding)).list().days, ['20260301', '20260302']);
  }
});

test('sessions that git has are left out and counted, unless the user names the file', (t) => {
  const { list, git, file, env } = createProject(t, FIRST);
  git(['add', HISTORY]);
  fs.appendFileSync(file, SECOND);

  assert.deepEqual(list().days, ['20260302']);
  assert.match(list().warnings[0], /Left out 1 Aider session that git has .* set AIDER_CHAT_HISTORY_FILE/);
  const named = list({ env: { ...env, AIDER_CHAT_HISTORY_FILE: HISTORY } });
  assert.deepEqual([named.days, named.warnings], [['20260301', '20260302'], []]);
});

test('a history that git has in another encoding is left out whole, and so is a link', (t) => {
  const { list, git, file, write } = createProject(t, Buffer.from(`\ufeff${FIRST}${SECOND}`, 'utf16le'));
  git(['add', HISTORY]);
  assert.deepEqual(list().days, []);

  git(['rm', '--force', '--quiet', HISTORY]);
  fs.symlinkSync(write('notes.md', FIRST), file);
  assert.deepEqual(list().days, []);
  assert.match(list().warnings[0], /because it is a link/);
});

test('a history with no session is named', (t) => {
  assert.match(
    createProject(t, '## Chat 1\nHello\n').list().warnings[0],
    /starts a session\. Its format may have changed/,
  );
});

test('the ends of a session agree with the whole', (t) => {
  const housekeeping = user('/drop') + program('Dropping all files.\n'.repeat(300));
  const long = `${FIRST}${(housekeeping + FIX).repeat(4)}${user('More.')}${program(...CTRL_C)}${housekeeping.repeat(5)}`;
  assertEndsAgree(format, createProject(t, long).list().sessions[0]);
});

test('a test that Aider saw fail is a failed check, and a continuation says how to show Aider the prompt', async (t) => {
  const project = createProject(t, FIRST + user('/test pytest') + program('Added 9 lines of output to the chat.'));

  const { stderr } = await runInProcess(project, ['continue', '--to', 'aider']);
  const gate = await runInProcess(project, ['gate', '20260301', '--json']);

  const [, promptFile] = /enter: \/read-only "(.+)"/.exec(stderr) ?? [];
  assert.match(
    fs.readFileSync(promptFile, 'utf8'),
    /Keep the signature\.[\s\S]*test command failed: pytest[\s\S]*src\/cart\.py/,
  );
  assert.deepEqual(
    gate.json().reasons.map(({ code }) => code),
    ['check_failed', 'no_check_passed'],
  );
});

test('a history that is named as a source gives its last session, and counts the others', async (t) => {
  const project = createProject(t, FIRST + SECOND + start('2026-03-03 08:00:00'));

  const built = await runInProcess(project, ['build', '--source', HISTORY, '--json']);

  const { id, harness, goal, cwd } = (await runInProcess(project, ['show', built.json().id, '--json'])).json();
  assert.deepEqual([id, harness, goal], [project.list().sessions[1].id, 'aider', 'Add a changelog.']);
  assert.equal(cwd, path.dirname(project.file));
  assert.match(built.stdout + built.stderr, /without 1 earlier one/);
});

test('a named history in which nothing was asked is refused by name', async (t) => {
  const project = createProject(t, start('2026-03-03 08:00:00'));
  assert.match((await runInProcess(project, ['build', '--source', HISTORY])).stderr, /Nothing was asked or run/);
});
