import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { writingUnder } from '../../tools/review/store/layout.ts';
import { commitFiles, contentsOf } from '../support/repository.ts';
import { createDesk, FINDING } from './desk.ts';

test("nothing is written to the user's .git, and the cost follows the change", (t) => {
  const { sandbox, repository, developer, reviewer, fail, append } = createDesk(t);
  commitFiles(sandbox, { 'large.bin': randomBytes(2 << 20) });
  sandbox.write('new.js', 'one\n');
  const before = contentsOf(repository.gitDir);
  developer('start');
  reviewer('claim');
  const [id] = fail(FINDING);
  append('new.js', 'two\n');
  developer('revision', '--resolve', id);
  assert.deepEqual(contentsOf(repository.gitDir), before);
  const stored = contentsOf(sandbox.root);
  assert.ok(Object.values(stored).join('').length < 50_000);
  for (const file of Object.keys(stored))
    assert.equal(fs.statSync(path.join(sandbox.root, file)).mode & 0o777, 0o600, file);
  assert.deepEqual(fs.readdirSync(sandbox.env.TMPDIR), []);
});

test('rounds stay readable after the base itself is amended and collected', (t) => {
  const { sandbox, developer, reviewer, fail } = createDesk(t);
  sandbox.write('staged.js', 'first\n');
  sandbox.git(['add', '.']);
  developer('start');
  const [id] = fail(FINDING);
  for (const file of ['staged.js', 'cart.js', 'README.md']) sandbox.write(file, 'second\n');
  sandbox.git(['commit', '-qa', '--amend', '-m', 'Rewritten']);
  sandbox.git(['reflog', 'expire', '--expire=now', '--all']);
  sandbox.git(['gc', '-q', '--prune=now']);
  developer('revision', '--resolve', id);
  const { brief, checkout, priorFindings } = reviewer('claim');
  assert.match(brief, /-first\n\+second[\s\S]*-# Shop/);
  assert.equal(priorFindings[0].linesChanged, true);
  assert.match(sandbox.git(['diff', 'HEAD'], { cwd: checkout }), /-export function total/);
  assert.deepEqual(developer('verify').warnings, []);
});

test('a repository with no commit can be reviewed', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  fs.rmSync(path.join(sandbox.cwd, '.git'), { recursive: true });
  sandbox.git(['init', '-q']);
  assert.deepEqual(
    developer('start').changedFiles.map((file) => file.path),
    ['README.md', 'cart.js'],
  );
  assert.deepEqual(fs.readdirSync(reviewer('claim').checkout).sort(), ['.git', 'README.md', 'cart.js']);
});

test('secrets stay out of the ledger and the brief, yet a command runs as it was typed', (t) => {
  const { sandbox, developer, reviewer, fail, append, folderOf } = createDesk(t);
  const token = `ghp_${'a1B2'.repeat(9)}`;
  sandbox.write('.env', 'COLOUR=hidden\n');
  sandbox.write('client.js', `connect('${token}');\n`);
  const { id } = developer(
    'start',
    token,
    '--goal',
    token,
    '--criterion',
    `No ${token}`,
    '--check',
    `t=${token}; echo $t; test \${#t} = 40`,
  );
  const [finding] = fail({ ...FINDING, actual: token });
  append('cart.js', '// again\n');
  assert.equal(developer('revision', '--resolve', `${finding}=${token}`).checks[0].passed, true);
  assert.equal(fs.existsSync(path.join(reviewer('claim').checkout, '.env')), false);
  reviewer('pass', '--notes', token, '--verified', `No ${token}=${token}`);
  const ledger = fs.readFileSync(path.join(folderOf(id), 'events.jsonl'), 'utf8');
  assert.doesNotMatch(ledger, /ghp_|hidden/);
  assert.match(ledger, /connect\('\[REDACTED:github-token\]'\)/);
});

for (const maxHandoffChars of [2_000, 30_000]) {
  test(`a brief keeps within ${maxHandoffChars} characters and counts its cuts`, (t) => {
    const { sandbox, developer } = createDesk(t, { maxHandoffChars });
    for (let n = 0; n < 60; n++)
      sandbox.write(`src/part${n}.py`, `${'`'.repeat(n)}\n${`value_${n} = 1\n`.repeat(900)}`);
    developer(
      'start',
      'focus '.repeat(4_000),
      '--goal',
      'goal '.repeat(9_000),
      '--criterion',
      'Stays whole',
      '--check',
      'node -e "console.log(`x\\n`.repeat(9000))"; false',
    );
    const { brief } = developer('brief');
    assert.ok(brief.length <= maxHandoffChars && brief.length > maxHandoffChars * 0.7, `${brief.length}`);
    assert.match(
      brief,
      /characters cut…\][\s\S]*AC1: Stays whole[\s\S]*changed files not shown[\s\S]*## Open questions/,
    );
  });
}

test('any change to the ledger, its head or a snapshot is exit 5', (t) => {
  const { developer, reviewer, fail, folderOf } = createDesk(t);
  const { id } = developer('start');
  fail(FINDING);
  const folder = folderOf(id);
  const tamper = (name: string, change: (text: string) => string, check: () => void) => {
    const file = path.join(folder, name);
    const original = fs.readFileSync(file, 'latin1');
    fs.writeFileSync(file, change(original), 'latin1');
    check();
    fs.writeFileSync(file, original, 'latin1');
  };
  tamper(
    'events.jsonl',
    (text) => text.replace('"major"', '"minor"'),
    () => {
      assert.equal(developer.expect(5, ['verify']).record, 2);
      developer.expect(5, ['status']);
      reviewer.expect(5, ['note', '--scope', 'reflect', 'Hm']);
    },
  );
  tamper(
    'events.jsonl',
    (text) => text.replace(/[^\n]*\n$/, ''),
    () => developer.expect(5, ['status', id]),
  );
  tamper(
    'head.json',
    (text) => text.replace('needs_revision', 'completed'),
    () => developer.expect(5, ['status']),
  );
  const pack = Object.keys(contentsOf(folder)).find((file) => file.endsWith('.pack')) as string;
  tamper(
    pack,
    (text) => `${text} `,
    () => developer.refused(5, /snapshot of round 1/, 'verify'),
  );
  assert.deepEqual(
    developer('verify', '--all').map(({ ok }) => ok),
    [true],
  );
});

test('the marks of ended reviews are a cache', (t) => {
  const { developer, folderOf } = createDesk(t);
  developer('close', developer('start').id);
  const { id } = developer('start');
  fs.rmSync(folderOf('ended'), { recursive: true });
  assert.equal(developer('status').id, id);
});

test('a root that cannot be written is explained', (t) => {
  const { sandbox, developer } = createDesk(t);
  const env = { HANDOFFS_ROOT: path.join(sandbox.write('../a-file', ''), 'store') };
  assert.match(
    developer.expect(1, ['start'], { env }).message,
    /allow it to write to .*a-file.store, or run this command outside/,
  );
  const write = () => {
    throw Object.assign(new Error('read-only'), { code: 'EROFS', syscall: 'open', path: '/store/reviews' });
  };
  assert.throws(() => writingUnder({ root: '/store' }, write), { code: 'io', message: /allow it to write to \/store/ });
});

test('a large file is kept whole, and is still diffed as text', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  const data = 'a line of data\n'.repeat(100_000);
  sandbox.write('data.txt', data);
  const { changedFiles } = developer('start');
  assert.equal(changedFiles.find((file) => file.path === 'data.txt').linesAdded, 100_000);
  sandbox.write('data.txt', '');
  assert.equal(fs.readFileSync(path.join(reviewer('claim').checkout, 'data.txt'), 'utf8'), data);
});

test('the copy of a claim that was killed goes with the next claim', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  developer('start');
  const killing = sandbox.write(
    path.join(sandbox.folder, 'killing/git'),
    `#!/bin/sh\n${sandbox.binFolder}/git "$@" || exit\ncase "$*" in *read-tree*--reset*) kill -9 $PPID;; esac\n`,
  );
  fs.chmodSync(killing, 0o755);
  const copies = () => fs.readdirSync(sandbox.env.TMPDIR).filter((name) => name.startsWith('handoff-kit-'));
  sandbox.run('handoff-review', ['claim', '--as', 'rev'], { env: { PATH: path.dirname(killing) } });
  assert.equal(copies().length, 1);
  assert.equal(developer('status').claim, null);

  const { checkout } = reviewer('claim');

  assert.deepEqual(copies(), [path.basename(checkout)]);
});
