import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { type ClaudeLog, claudeLog } from '../../support/claude-log.ts';
import { createProject, GOAL } from '../project.ts';
import { createStore, snapshot } from '../store.ts';

function passing(log: ClaudeLog) {
  log.user(GOAL);
  log.edit('tax.js');
  log.bash('npm test');
}

function thenFailing(log: ClaudeLog) {
  passing(log);
  log.edit('tax.js');
  log.bash('npm test', 1, '2 failing');
}

/** A handoff that passed the gate, of a session that has since broken a test. */
function createOutrun(t: TestContext) {
  const project = createProject(t, passing);
  const { folder } = project.succeed('build', 'aaaa', '--json').json();
  assert.equal(project.succeed('gate', 'aaaa').stderr, '');
  project.addSession('aaaa', thenFailing);
  return { ...project, handoffFolder: folder };
}

const codesOf = (run) => run.json().reasons.map(({ code }) => code);

test('the gate and a result count what the session did after its capture, and store nothing', (t) => {
  const project = createOutrun(t);
  const temp = path.join(project.folder, 'spare');
  fs.mkdirSync(temp);
  const before = snapshot(project.handoffFolder);

  const gate = project.handoff(['gate', 'aaaa', '--json'], { env: { TMPDIR: temp } });
  const result = project.succeed('result', '--task', 'T', '--status', 'complete', '--summary', 'x', '--from', 'aaaa');

  assert.deepEqual([gate.status, codesOf(gate)], [1, ['check_failed', 'no_check_passed']]);
  assert.match(gate.stderr, /To store them, run: handoff build aaaa/);
  assert.match(result.json().concerns.join(), /`npm test` failed/);
  assert.deepEqual([snapshot(project.handoffFolder), fs.readdirSync(temp)], [before, []]);
  project.succeed('build', 'aaaa');
  assert.deepEqual(project.handoff(['gate', 'aaaa', '--json']).json(), gate.json());
});

test('so they do for a file that no harness lists', (t) => {
  const store = createStore(t);
  const { id } = store.handOff(passing);
  const longer = claudeLog();
  thenFailing(longer);
  store.write('session.jsonl', longer.text());
  assert.deepEqual(codesOf(store.handoff(['gate', id, '--json'])), ['check_failed', 'no_check_passed']);
});

test('new turns do not hide a broken seal', (t) => {
  const project = createOutrun(t);
  fs.appendFileSync(path.join(project.handoffFolder, 'HANDOFF.md'), 'All is well.\n');
  assert.deepEqual(codesOf(project.handoff(['gate', 'aaaa', '--json'])), ['seal_broken']);
});

test('with no room for a copy, the gate says what it has not judged', (t) => {
  const project = createOutrun(t);
  const { stderr } = project.handoff(['gate', 'aaaa'], { env: { TMPDIR: project.write('no-folder', '') } });
  assert.match(stderr, /what it did since is not judged/);
});
