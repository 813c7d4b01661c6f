import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { DIFF_TREE, listChanges } from '../../tools/git/changes.ts';
import { readDiff } from '../../tools/git/diff.ts';
import { fitDiff, readDiffToFit } from '../../tools/git/diff-text.ts';
import { type Hunk, parseDiff } from '../../tools/git/parse-diff.ts';
import { runGit } from '../../tools/git/run-git.ts';
import { withWorkingTree } from '../../tools/git/working-tree.ts';
import { commitFiles, initRepository } from '../support/repository.ts';
import { createSandbox } from '../support/sandbox.ts';

const numbered = (amount: number, word = 'line') => Array.from({ length: amount }, (_, n) => `${word} ${n}\n`).join('');

function applyHunks(before: string, hunks: readonly Hunk[]) {
  const old = before.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const result: string[] = [];
  let next = 0;
  for (const { oldStart, oldLines, lines } of hunks) {
    const start = oldLines === 0 ? oldStart : oldStart - 1;
    result.push(...old.slice(next, start));
    next = start + oldLines;
    for (const [index, line] of lines.entries()) {
      if (/^[ +]/.test(line)) result.push(line.slice(1) + (lines[index + 1]?.startsWith('\\') ? '' : '\n'));
    }
  }
  return [...result, ...old.slice(next)].join('');
}

test('property: hunks rebuild each file and agree with the counts, however the stream is cut up', (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  const name = fc.constantFrom(
    'a',
    'with space',
    'é"q"',
    'back\\slash',
    'new\nline',
    'tab\t',
    ':colon',
    'x b/y',
    '-dash',
  );
  const line = fc.constantFrom(
    '',
    'a',
    'b',
    '-- note',
    '++ b/a',
    '@@ -1 +1 @@',
    'diff --git a/a b/a',
    '\\ No',
    'cr\r',
    '漢😀',
  );
  const content = fc
    .tuple(fc.array(line, { maxLength: 25, size: 'max' }), fc.constantFrom('', '\n'))
    .map(([lines, end]) => lines.join('\n') + end);
  const files = fc.dictionary(name, content);
  const diffAfter = (contents: Record<string, string>) => {
    for (const entry of fs.readdirSync(sandbox.cwd))
      if (entry !== '.git') fs.rmSync(path.join(sandbox.cwd, entry), { recursive: true });
    return commitFiles(sandbox, contents);
  };
  const property = fc.property(
    files,
    files,
    fc.nat(3),
    fc.integer({ min: 1, max: 90 }),
    (before, after, context, size) => {
      const range = { base: diffAfter(before), head: diffAfter(after) };
      const diffs = [...readDiff(repository, range, { context })];
      const rebuilt = { ...before };
      for (const diff of diffs) if (diff.before) delete rebuilt[diff.before.path];
      for (const diff of diffs)
        if (diff.after) rebuilt[diff.path] = applyHunks(diff.before ? before[diff.before.path] : '', diff.hunks);
      assert.deepEqual(rebuilt, { ...after });
      assert.deepEqual(
        diffs.map(({ hunks, omittedLines, ...change }) => change),
        listChanges(repository, range),
      );

      const output = runGit(repository, [...DIFF_TREE, '--patch', `-U${context}`, range.base, range.head]);
      const pieces = Array.from({ length: Math.ceil(output.length / size) }, (_, n) =>
        output.subarray(n * size, (n + 1) * size),
      );
      assert.deepEqual([...parseDiff(pieces, 1 << 20).diffs], diffs);
    },
  );
  // Each run makes two real commits, and so costs as much as twenty of an in-memory property.
  fc.assert(property, {
    seed: Number(process.env.FUZZ_SEED ?? 20_251),
    numRuns: Math.ceil(Number(process.env.FUZZ_RUNS ?? 500) / 20),
  });
});

test("renames, binaries, modes and a file that became a symlink, whatever the user's diff settings", (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  const base = commitFiles(sandbox, { old: numbered(20), link: 'text\n', run: 'x\n', z: '\n1\n' });
  fs.renameSync(path.join(sandbox.cwd, 'old'), path.join(sandbox.cwd, 'new'));
  fs.rmSync(path.join(sandbox.cwd, 'link'));
  fs.symlinkSync('run', path.join(sandbox.cwd, 'link'));
  fs.chmodSync(path.join(sandbox.cwd, 'run'), 0o755);
  const head = commitFiles(sandbox, { image: Buffer.from([0, 1, 2]), z: '\n2\n' });
  sandbox.write(
    path.join(sandbox.home, '.gitconfig'),
    '[diff]\nnoprefix\nexternal=false\nsuppressBlankEmpty\nrenames=false\n[color]\nui=always\n',
  );
  const diffs = [...readDiff(repository, { base, head })];
  assert.deepEqual(
    diffs.map((diff) => [diff.path, diff.status, diff.binary, diff.linesAdded, diff.linesRemoved]),
    [
      ['image', 'added', true, 0, 0],
      ['link', 'modified', false, 1, 1],
      ['new', 'renamed', false, 0, 0],
      ['run', 'modified', false, 0, 0],
      ['z', 'modified', false, 1, 1],
    ],
  );
  assert.deepEqual(diffs.at(-1)?.hunks[0].lines, [' ', '-1', '+2']);
});

test('a 20 MB line is counted but not kept, and the next file is whole', (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  const base = commitFiles(sandbox);
  sandbox.write('a.js', `first\n${'x'.repeat(20 << 20)}\nlast\n`);
  sandbox.write('b.js', 'small\n');
  const [large, small] = withWorkingTree(repository, (now) => [...readDiff(now.repository, { base, head: now.tree })]);
  assert.deepEqual([large.hunks[0].lines, large.linesAdded, large.omittedLines], [['+first'], 3, 2]);
  assert.deepEqual(small.hunks[0].lines, ['+small']);
});

test('the text for a prompt keeps its limits, puts source first, hides secrets and counts what it cuts', (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const key = `-----BEGIN RSA PRIVATE KEY-----\n${'MIIEowIBAAKCAQEA7'.repeat(3)}\n-----END RSA PRIVATE KEY-----\n`;
  const base = commitFiles(sandbox, {
    '.env': `${numbered(9)}COLOUR=hidden1\n`,
    'z/config.yml': 'password: hunter2hunter2\n',
  });
  fs.rmSync(path.join(sandbox.cwd, '.env'));
  const head = commitFiles(sandbox, {
    'a.lock': numbered(5_000),
    'moved.txt': `${numbered(9)}COLOUR=hidden2\n`,
    'z/config.yml': `API_KEY=s3cr3tvalue99\n${token}\n${key}`,
    'z/large.js': numbered(1_000, 'code'),
  });
  const diffs = readDiffToFit(repository, { base, head }, 2_000);
  const within = (maxChars: number) => fitDiff(diffs, { maxChars, perFileChars: 2_000 });
  const { text, files } = within(5_000);
  assert.deepEqual(
    files.map((file) => [file.path, file.shown]),
    [
      ['moved.txt', 'secret'],
      ['z/config.yml', 'whole'],
      ['z/large.js', 'cut'],
      ['a.lock', 'cut'],
    ],
  );
  assert.doesNotMatch(text, /hidden|ghp_|hunter2|s3cr3t|MIIE/);
  assert.equal(files[2].omittedLines + text.match(/^\+code/gm).length, 1_000);
  assert.equal(files[3].omittedLines + text.match(/^\+line/gm).length, 5_000);
  for (const maxChars of [0, 50, 200, 700, 2_500]) {
    assert.ok(within(maxChars).text.length <= maxChars);
  }
  assert.match(within(1_000).text, /not shown: a.lock \(\+5000 -0\)/);
});

test('a diff is read where no temporary file can be made', (t) => {
  const sandbox = createSandbox(t);
  initRepository(sandbox);
  commitFiles(sandbox, { 'a.txt': 'one\n' });
  commitFiles(sandbox, { 'a.txt': 'two\n' });
  const env = { TMPDIR: path.join(sandbox.cwd, 'missing') };
  assert.match(sandbox.run('handoff-qa', ['brief', '--base', 'HEAD~1'], { env }).stdout, /a\.txt \(\+1 -1\)/);
});
