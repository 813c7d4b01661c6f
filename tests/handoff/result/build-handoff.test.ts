import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { buildHandoff } from '../../../tools/library/result.ts';
import { commitFiles, contentsOf, initRepository } from '../../support/repository.ts';
import { createSandbox } from '../../support/sandbox.ts';

const USAGE = { tokensUsed: 1200, toolCallCount: 7, durationMs: 950 };

test('staged, unstaged and untracked work count, and commits since the base', (t) => {
  const sandbox = createSandbox(t);
  const { gitDir } = initRepository(sandbox);
  const base = commitFiles(sandbox, { 'edited.js': 'a\nb\n', 'old.js': 'kept\n', 'gone.js': 'x\n' });
  commitFiles(sandbox, { 'committed.js': '1\n2\n' });
  sandbox.git(['mv', 'old.js', 'new "é".js']);
  sandbox.write('edited.js', 'a\nc\n');
  sandbox.write('sub/logo.png', Buffer.from([0, 10, 10]));
  fs.rmSync(path.join(sandbox.cwd, 'gone.js'));
  const before = contentsOf(gitDir);
  const where = { cwd: path.join(sandbox.cwd, 'sub'), env: sandbox.env };

  assert.deepEqual(buildHandoff('T-1', 'complete', 'Done', USAGE, { ...where, concerns: ['Untested.'] }), {
    taskId: 'T-1',
    status: 'complete',
    summary: 'Done',
    diff: '',
    filesChanged: ['edited.js', 'gone.js', 'new "é".js', 'sub/logo.png'],
    concerns: ['Untested.'],
    suggestions: [],
    metrics: { linesAdded: 1, linesRemoved: 2, filesCreated: 1, filesModified: 3, ...USAGE },
  });
  const { metrics } = buildHandoff('T-1', 'partial', '', USAGE, { ...where, base });
  assert.deepEqual([metrics.linesAdded, metrics.filesCreated], [3, 2]);
  assert.deepEqual(contentsOf(gitDir), before);
});

test('git can apply the diff', (t) => {
  const sandbox = createSandbox(t);
  initRepository(sandbox);
  commitFiles(sandbox, { 'a b.txt': 'one\r\ntwo', old: 'kept\n', gone: 'x\n' });
  sandbox.git(['mv', 'old', 'né"w']);
  sandbox.git(['rm', '-q', 'gone']);
  const head = commitFiles(sandbox, { 'a b.txt': 'one\r\n-- three', empty: '' });
  const { diff } = buildHandoff('T', 'complete', '', USAGE, { ...sandbox.surroundings, base: 'HEAD~1', diff: true });
  sandbox.git(['checkout', '-q', 'HEAD~1']);
  sandbox.git(['apply', '--index', sandbox.write('../result.diff', diff)]);
  assert.equal(sandbox.git(['diff', '--cached', head]), '');
});

test('a 50 MB diff arrives whole, before the first commit too, and secrets do not', (t) => {
  const sandbox = createSandbox(t);
  initRepository(sandbox);
  const token = `ghp_${'a1B2'.repeat(9)}`;
  sandbox.write('data.txt', `${`${'row '.repeat(250)}\n`.repeat(50_000)}${token}\n`);
  sandbox.write('.env', 'COLOUR=hidden\n');
  const result = buildHandoff('T', 'complete', `Used ${token}`, USAGE, { ...sandbox.surroundings, diff: true });
  assert.deepEqual([result.filesChanged, result.metrics.linesAdded], [['.env', 'data.txt'], 50_001]);
  assert.ok(result.diff.length > 50_000_000 && result.diff.endsWith('+[REDACTED:github-token]\n'));
  assert.ok(!result.diff.includes('hidden') && !result.summary.includes(token));
  assert.match(result.concerns[0], /^\.env .* holds secrets/);
});

test('when git fails the result is zeros with the cause', (t) => {
  const sandbox = createSandbox(t);
  const expectFailure = (options: object, cause: RegExp) => {
    const result = buildHandoff('T', 'failed', 'Gave up', USAGE, { ...sandbox.surroundings, ...options });
    assert.deepEqual(result.metrics, { linesAdded: 0, linesRemoved: 0, filesCreated: 0, filesModified: 0, ...USAGE });
    assert.match(result.concerns.join(), cause);
    assert.equal(result.suggestions.length, 1);
  };
  expectFailure({}, /not inside a git repository/);
  initRepository(sandbox);
  commitFiles(sandbox);
  expectFailure({ base: 'nope' }, /Unknown ref "nope"/);
  expectFailure({ env: { ...sandbox.env, PATH: '' } }, /not on the PATH/);
});

test('arguments that make no valid result are refused by name', (t) => {
  const { surroundings } = createSandbox(t);
  assert.throws(() => buildHandoff('T', 'done', '', USAGE, surroundings), /"status" must be "complete"/);
  assert.throws(() => buildHandoff('T', 'failed', '', { tokensUsed: -1 }, surroundings), /"metrics.tokensUsed"/);
});
