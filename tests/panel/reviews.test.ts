import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { identifyProcess, processState } from '../../tools/lib/process/identity.ts';
import { FINDING } from '../review/desk.ts';
import { commitFiles } from '../support/repository.ts';
import { createStage, eventually, SOURCE } from './stage.ts';

const numbered = (lines: number) => Array.from({ length: lines }, (_, index) => `line ${index + 1}\n`).join('');
const at = (file?: string, line?: number) => ({ ...FINDING, actual: `${file}:${line}`, file, line });
/** The text of the row that each finding stands beside. */
const beside = ({ files }) =>
  Object.fromEntries(
    files.flatMap(({ rows }) =>
      rows.flatMap(({ findings = [], text }) => findings.map(({ actual }) => [actual, text])),
    ),
  );

test('each finding is beside its line, also far from a change, in an unchanged file and after a shift', async (t) => {
  const { sandbox, developer, fail, get } = await createStage(t);
  commitFiles(sandbox, { 'long.txt': numbered(40), 'same.txt': numbered(20), 'gone.txt': 'one\ntwo\n' });
  sandbox.write('long.txt', numbered(40).replace('line 2\n', 'second\n'));
  fs.rmSync(path.join(sandbox.cwd, 'gone.txt'));
  const { id } = developer('start');
  const ids = fail(at('long.txt', 2), at('long.txt', 30), at('same.txt', 10), at('gone.txt', 2), at());
  sandbox.write('long.txt', `new\n${numbered(40).replace('line 2\n', 'mended\n')}`);
  developer('revision', ...ids.flatMap((finding) => ['--resolve', finding]));

  const whole = await get('review/changes', { id });
  const unmoved = { 'gone.txt:2': 'two', 'long.txt:30': 'line 30', 'same.txt:10': 'line 10' };
  assert.deepEqual(beside(whole), unmoved);
  assert.deepEqual(beside(await get('review/changes', { id, round: '1' })), { ...unmoved, 'long.txt:2': 'second' });
  const [, long, same] = whole.files;
  assert.deepEqual(
    long.findings.map(({ actual, lineChanged }) => [actual, lineChanged]),
    [['long.txt:2', true]],
  );
  assert.equal(long.rows.find(({ findings }) => findings).newLine, 31);
  assert.deepEqual([same.status, same.rows.length, whole.findings.length], ['unchanged', 7, 1]);
  assert.equal((await get('review/changes', { id, round: '3' })).code, 'NOT_FOUND');
});

test('a finding stays beside its line through a rename or a new mode', async (t) => {
  const { sandbox, developer, reviewer, fail, get } = await createStage(t);
  const lines = (name: string, count = 20) => numbered(count).replaceAll('line', name);
  const file = (name: string) => path.join(sandbox.cwd, name);
  commitFiles(sandbox, { 'a.txt': lines('a'), 'b.txt': lines('b'), 'run.sh': lines('run') });
  fs.renameSync(file('a.txt'), file('a2.txt'));
  fs.rmSync(file('b.txt'));
  sandbox.write('b2.txt', `first\n${lines('b')}`);
  fs.chmodSync(file('run.sh'), 0o755);
  sandbox.write('c.txt', lines('c'));
  sandbox.write('long.txt', lines('long', 10_001));
  const { id } = developer('start');
  const ids = fail(at('a2.txt', 9), at('b.txt', 9), at('run.sh', 9), at('c.txt', 9), at('long.txt', 10_001));
  fs.renameSync(file('c.txt'), file('c2.txt'));
  developer('revision', ...ids.flatMap((finding) => ['--resolve', finding]));

  const changes = await get('review/changes', { id });

  assert.deepEqual(beside(changes), { 'a2.txt:9': 'a 9', 'b.txt:9': 'b 9', 'run.sh:9': 'run 9', 'c.txt:9': 'c 9' });
  const shown = (name: string) => changes.files.find(({ path }) => path === name);
  assert.deepEqual(shown('run.sh').mode, { before: '100644', after: '100755' });
  assert.equal(shown('long.txt').findings[0].lineChanged, false);
  assert.equal(reviewer('claim').priorFindings.find(({ file }) => file === 'c.txt').currentFile, 'c2.txt');
  assert.match(sandbox.run('handoff-review', ['claim', '--as', 'rev']).stdout, /The file is now c2\.txt/);
});

test('a diff shows no secret, keeps its line numbers, and defers a long file', async (t) => {
  const { sandbox, developer, get } = await createStage(t);
  const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC'.repeat(2);
  const key = ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`).join(`\n${body}\n${body}\n`);
  sandbox.write('keys.txt', `before\n${key}\nafter\u202e\n`);
  sandbox.write('.env', 'PLAIN=hunter2\n');
  sandbox.write('logo.bin', Buffer.from([0, 1, 2]));
  sandbox.write('long.txt', numbered(5_000));
  const { id } = developer('start');
  const { files } = await get('review/changes', { id });
  const file = (name: string) => files.find(({ path }) => path === name);
  assert.doesNotMatch(JSON.stringify(files), /hunter2|MIIE/);
  assert.deepEqual(file('keys.txt').rows.at(-1), { newLine: 6, text: 'after<U+202E>' });
  assert.deepEqual([file('logo.bin').withheld, file('long.txt').withheld], ['binary', 'deferred']);
  assert.equal((await get('review/changes', { id, path: 'long.txt' })).files[0].rows.length, 5_000);
});

test('each side has the command that opens its session, from the folder that it ran in', async (t) => {
  const { sandbox, as, get, writeSession } = await createStage(t);
  const removedCopy = path.join(sandbox.folder, 'copy');
  const file = writeSession(['Review this.', 'Done.']);
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replaceAll(sandbox.cwd, removedCopy));
  const { id } = as('codex:abc')('start');
  as(`claude-code:${SOURCE}`)('pass', '--notes', 'Sound.');
  const { developer, reviewer } = (await get('review', { id })).sides;
  assert.equal(developer.command, `cd ${sandbox.cwd} && codex resume abc`);
  assert.equal(reviewer.command, `mkdir -p ${removedCopy} && cd ${removedCopy} && claude --resume ${SOURCE}`);
});

test('the automatic reviewer runs in the background, and can be run again after it fails', async (t) => {
  const { sandbox, post, get, install } = await createStage(t, { reviewer: { harness: 'claude-code' } });
  const go = path.join(sandbox.folder, 'go');
  sandbox.provide('sleep');
  install('claude', `until [ -e ${go} ]; do sleep 0.05; done; echo "Out of credit" >&2; exit 1`);
  const { id } = await post('review/start', {});
  const settled = () => eventually(() => get('review', { id }).then((shown) => shown.run === null && shown));
  assert.equal((await get('review', { id })).run.state, 'running');
  assert.equal((await post('review/run', { id })).code, 'ALREADY_RUNNING');
  fs.writeFileSync(go, '');
  assert.match((await settled()).review.reviewerFailure, /Out of credit/);

  const verdict = JSON.stringify({ verdict: 'pass', notes: 'Fine.', criteria: [], findings: [] });
  const result = JSON.stringify({ type: 'result', subtype: 'success', is_error: false, result: verdict });
  install('claude', `printf '%s\\n' '${result}'`);
  await post('review/run', { id });
  assert.equal((await settled()).review.status, 'awaiting_documentation');
  assert.equal((await post('review/run', { id })).code, 'WRONG_STATE');
  assert.equal((await post('review/complete', { id })).ok, true);
});

test('stopping the panel ends the reviewer that it started', async (t) => {
  const { sandbox, post, install, stop } = await createStage(t, { reviewer: { harness: 'claude-code' } });
  const pidFile = path.join(sandbox.folder, 'pid');
  sandbox.provide('sleep');
  install('claude', `echo $$ > ${pidFile}; exec sleep 120`);
  await post('review/start', {});
  const reviewer = identifyProcess(await eventually(() => fs.existsSync(pidFile) && Number(fs.readFileSync(pidFile))));
  assert.equal(processState(reviewer), 'running');
  assert.equal((await stop()).status, 0);
  await eventually(() => processState(reviewer) !== 'running');
});

test('settings are saved whole or not at all, and apply to new reviews only', async (t) => {
  const { post, get } = await createStage(t);
  const roundsOf = async (id: string) => (await get('review', { id })).review.maxRounds;
  const earlier = await post('review/start', {});
  const refused = [
    [{ maxRounds: 0 }, 'BAD_CONFIG'],
    [{ maxRounds: '5' }, 'BAD_BODY'],
    [{ root: '/elsewhere' }, 'BAD_BODY'],
    [{ maxRounds: 5, reviewer: { harness: 'nonesuch' } }, 'USAGE'],
    [{ maxRounds: 5, reviewer: { harness: 'codex', effort: 'heroic' } }, 'USAGE'],
  ];
  for (const [change, code] of refused)
    assert.equal((await post('settings', change)).code, code, JSON.stringify(change));
  assert.equal(fs.existsSync((await get('settings')).file), false);

  const { file } = await post('settings', { maxRounds: 5, diffPerFileChars: 900 });
  const later = await post('review/start', { isNew: true });
  assert.deepEqual([await roundsOf(earlier.id), await roundsOf(later.id)], [3, 5]);
  await post('settings', { maxRounds: null });
  assert.deepEqual(JSON.parse(fs.readFileSync(file, 'utf8')), { version: 1, diffPerFileChars: 900 });
});

test('a file under a git filter is withheld, and a revision from another branch must be asked for', async (t) => {
  const { sandbox, developer, fail, get, post } = await createStage(t);
  sandbox.write('.git/info/attributes', 'terms.yml filter=vault\n');
  sandbox.write('terms.yml', 'discount: forty\n');
  const { id } = developer('start');
  const resolutions = fail(at('terms.yml')).map((finding) => ({ finding }));
  const { withheld, rows } = (await get('review/changes', { id })).files.find(({ path }) => path === 'terms.yml');
  assert.deepEqual([withheld, rows], ['filtered', []]);

  sandbox.git(['switch', '-qc', 'other']);
  sandbox.write('terms.yml', 'discount: fifty\n');
  assert.equal((await get('review', { id })).otherBranch.to, 'other');
  assert.match(JSON.stringify(await post('review/revision', { id, resolutions })), /is now on other/);
  await post('review/revision', { id, resolutions, otherBranch: true });
  const { review, otherBranch } = await get('review', { id });
  assert.deepEqual([review.round, review.branch, otherBranch], [2, 'other', null]);
});

test('more context is redacted as a whole file, and withheld where the diff is', async (t) => {
  const { sandbox, developer, get } = await createStage(t);
  const key = ['BEGIN', 'END'].map((edge) => `-----${edge} PRIVATE KEY-----`).join(`\n${'MIIEvQIB'.repeat(8)}\n`);
  commitFiles(sandbox, { 'keys.txt': `${key}\nafter\n`, '.env': 'PLAIN=hunter2\n' });
  sandbox.git(['mv', '.env', 'settings.txt']);
  const { id } = developer('start');
  const lines = (file: string, from: string, to: string) => get('review/lines', { id, path: file, from, to });

  const { rows, total } = await lines('keys.txt', '2', '9');
  assert.deepEqual([total, rows.length, rows.at(-1).text], [4, 3, 'after']);
  assert.doesNotMatch(JSON.stringify(rows), /MIIE/);
  assert.deepEqual((await lines('settings.txt', '1', '9')).rows, []);
  assert.equal((await lines('nowhere.txt', '1', '9')).code, 'NOT_FOUND');
});

test('a finding on several lines is checked, follows them, and changes with any of them', async (t) => {
  const { sandbox, developer, reviewer, get, post } = await createStage(t);
  commitFiles(sandbox, { 'long.txt': numbered(40) });
  sandbox.write('notes.txt', 'A change.\n');
  const { id } = developer('start');
  const failWith = (...findings: object[]) => post('review/fail', { id, reviewer: 'Ada', round: 1, findings });
  const range = (line: number | undefined, endLine: number) => ({ ...at('long.txt', line), endLine });
  assert.match((await failWith(range(9, 8))).message, /before its "line"/);
  assert.match((await failWith(range(9, 41))).message, /no line 41/);
  assert.match((await failWith(range(undefined, 3))).message, /no "line"/);
  await failWith(range(5, 8), range(20, 30));
  sandbox.write('long.txt', numbered(40).replace('line 7\n', 'line 7\nnew\n'));
  developer('revision', ...developer('status').findings.flatMap((finding) => ['--resolve', finding.id]));

  assert.deepEqual(
    reviewer('claim').priorFindings.map(({ currentLine }) => currentLine),
    [21, null],
  );
  assert.deepEqual(beside(await get('review/changes', { id })), { 'long.txt:20': 'line 30' });
  assert.equal((await post('review/pass', { id, reviewer: 'rev', round: 1 })).code, 'WRONG_STATE');
});
