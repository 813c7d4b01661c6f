import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { sha256 } from '../../../tools/lib/seal/sha256.ts';
import { commitFiles } from '../../support/repository.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { createChange, EDIT, LAST_COMMIT, readJson, TOTAL } from '../support/change.ts';

const smallChange = (t) => createChange(t, { 'a.js': TOTAL }, { 'a.js': EDIT });

test('report prints only the paths of its files', (t) => {
  const { sandbox, qa } = smallChange(t);
  const files = qa('report', ...LAST_COMMIT)
    .stdout.trim()
    .split('\n');
  assert.deepEqual(
    files.map((file) => path.basename(file)),
    ['report.md', 'summary.json', 'full.json', 'review-evidence.json', 'review-evidence.txt'],
  );
  assert.ok(files.every((file) => file.startsWith(sandbox.root) && fs.statSync(file).size > 0));
});

test('an incomplete write is an error, and leaves no receipt', (t) => {
  const { sandbox, handoff } = smallChange(t);
  const { envelope } = handoff('--output', 'out');
  fs.rmSync(envelope.files.full);
  fs.mkdirSync(envelope.files.full);
  const run = sandbox.run('handoff-qa', ['report', ...LAST_COMMIT, '--handoff', '--output', 'out']);
  assert.deepEqual([run.status, run.stdout, fs.existsSync(path.join(sandbox.cwd, 'out/handoff.json'))], [1, '', false]);
});

test('a store that refuses writes gives way to the temp folder', (t) => {
  const { sandbox } = smallChange(t);
  // Root may write anywhere, so the refusal is made where a sandbox would make it.
  const refuse = sandbox.write(
    '../refuse.cjs',
    `const fs = require('node:fs'), { mkdirSync } = fs;
    fs.mkdirSync = (folder, options) => {
      if (!folder.startsWith(process.env.HANDOFFS_ROOT)) return mkdirSync(folder, options);
      throw Object.assign(new Error('read-only'), { code: 'EROFS', syscall: 'mkdir' });
    };`,
  );
  const run = sandbox.run('handoff-qa', ['report', ...LAST_COMMIT, '--handoff'], {
    env: { NODE_OPTIONS: `--require ${refuse}` },
  });
  assert.match(run.stderr, /not writable.*temp folder/);
  assert.ok(run.json().files.full.startsWith(sandbox.env.TMPDIR));
});

test('read gives every byte in pages of at most 16,384, and checks the receipt each time', (t) => {
  const sandbox = createSandbox(t);
  const content = '😀é"\\\n\u0085x'.repeat(2_500);
  const file = sandbox.write('view.txt', content);
  const receipt = ['--sha256', sha256(content), '--bytes', `${Buffer.byteLength(content)}`];
  const read = (offset: number) => sandbox.run('handoff-qa', ['read', file, ...receipt, '--offset', `${offset}`]);
  let text = '';
  for (let offset = 0; offset !== null; ) {
    const page = read(offset);
    assert.ok(Buffer.byteLength(page.stdout) <= 16_384);
    text += page.json().text;
    offset = page.json().nextOffset;
  }
  assert.equal(text, content);
  assert.deepEqual([read(1).status, read(1e6).status], [2, 2]);
  sandbox.write(file, `${content.slice(0, -1)}y`);
  assert.deepEqual([read(0).status, read(0).stdout], [1, '']);
  fs.rmSync(file);
  assert.equal(read(0).status, 1);
});

test('check sees a new commit and an edit, but not a report of fixed commits as stale', (t) => {
  const { sandbox, qa } = smallChange(t);
  const save = (folder: string, ...range: string[]) => qa('report', '--output', folder, ...range);
  const statuses = () =>
    ['head', 'tree/report.md', 'fixed/full.json'].map((report) => sandbox.run('handoff-qa', ['check', report]).status);
  const [base, head] = sandbox.git(['rev-parse', 'HEAD~1', 'HEAD']).split('\n');
  save('tree', '--base', base, '--include-working-tree');
  save('head', '--base', base);
  save('fixed', '--base', base, '--head', head);
  assert.deepEqual(statuses(), [0, 0, 0]);
  sandbox.write('a.js', 'edited();\n');
  assert.deepEqual(statuses(), [1, 1, 0]);
  commitFiles(sandbox);
  assert.deepEqual(statuses(), [1, 1, 0]);
  assert.match(sandbox.run('handoff-qa', ['check', 'head', '--json']).json().reasons[0], /^The head was/);
});

test('check refuses what is no report, and a newer one by name', (t) => {
  const sandbox = createSandbox(t);
  sandbox.write('full.json', '{"schema":{"version":2}}');
  assert.match(sandbox.run('handoff-qa', ['check', '.']).stderr, /version 2\. Update/);
  sandbox.write('full.json', '{}');
  assert.match(sandbox.run('handoff-qa', ['check', '.']).stderr, /is no report/);
});

test('with --require-consent, nothing is analysed or written until the user has agreed', (t) => {
  const { sandbox, qa } = smallChange(t);
  const attempt = (verb = 'brief') => sandbox.run('handoff-qa', [verb, ...LAST_COMMIT, '--require-consent']);
  const status = () => qa('consent', 'status', '--json').json();
  assert.deepEqual(status(), { granted: false, scope: 'none' });
  assert.deepEqual(
    [attempt().status, attempt('report').status, attempt().stdout, fs.existsSync(sandbox.root)],
    [4, 4, '', false],
  );
  qa('consent', 'grant', '--global');
  assert.deepEqual([attempt().status, status().scope], [0, 'global']);
  qa('consent', 'revoke');
  assert.deepEqual([attempt().status, status().scope], [4, 'repository']);
  qa('consent', 'grant');
  qa('consent', 'revoke', '--global');
  assert.equal(attempt().status, 4);

  const file = path.join(sandbox.home, '.config/handoff-kit/qa-consent.json');
  assertFitsSchema('qa-consent', readJson(file));
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('false', 'true'));
  assert.match(attempt().stderr, /does not match its seal/);
});
