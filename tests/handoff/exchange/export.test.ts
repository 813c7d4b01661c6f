import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { inertPage } from '../../../tools/lib/text/inert-page.ts';
import { commitFiles, contentsOf } from '../../support/repository.ts';
import { findSystemProgram } from '../../support/sandbox.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { GOAL } from '../project.ts';
import { FAKE_KEY } from '../store.ts';
import { createColleagues, entriesOf, RATE, read } from './colleagues.ts';

test('tar and git alone can use an export, and what tar packs anew is imported', {
  skip: !findSystemProgram('tar'),
}, (t) => {
  const { sender, receiver, archive, send, head } = createColleagues(t);
  const before = contentsOf(sender.cwd);
  assert.deepEqual(send('--with-changes').changes, { commits: 1, files: 1, leftOut: [] });
  assert.deepEqual(contentsOf(sender.cwd), before);

  receiver.provide('tar', 'gzip');
  const tar = (...args: string[]) =>
    assert.equal(spawnSync('tar', args, { cwd: receiver.home, env: receiver.env }).status, 0);
  tar('xzf', archive);
  assertFitsSchema('export', JSON.parse(read(receiver.home, 'export.json')));
  receiver.git(['pull', '--quiet', '--ff-only', path.join(receiver.home, 'changes/commits.bundle')]);
  receiver.git(['apply', path.join(receiver.home, 'changes/uncommitted.patch')]);
  assert.deepEqual([receiver.git(['rev-parse', 'HEAD']), read(receiver.cwd, 'tax.js')], [head, RATE]);

  receiver.write(path.join(receiver.home, '._export.json'), 'from macOS');
  tar('--format=pax', '-cf', '../again.tar', '.');
  assert.equal(receiver.succeed('import', '../again.tar', '--apply', '--json').json().applied.how, 'already-there');
});

test('an uncommitted file that may hold a secret is left out and named', (t) => {
  const pushed = {
    'was.js': `const key = '${FAKE_KEY}';\n`,
    'prod.env': 'A=moved-value\n',
    '.gitattributes': '*.vault filter=vault\n',
  };
  const { sender, archive, send } = createColleagues(t, pushed);
  sender.write('.env', 'A=hidden-value\n');
  sender.write('key.js', `const other = '${FAKE_KEY}';\n`);
  sender.write('wide.txt', Buffer.from(`\ufeff${FAKE_KEY}`, 'utf16le'));
  sender.write('was.js', 'const key = process.env.KEY;\n');
  sender.write('a.vault', 'clear-value\n');
  sender.git(['mv', 'prod.env', 'settings.txt']);

  const { changes } = send('--with-changes');
  assert.deepEqual(Object.fromEntries(changes.leftOut.map(({ path, reason }) => [path, reason])), {
    '.env': 'secret-file',
    'a.vault': 'filtered',
    'key.js': 'secret',
    'settings.txt': 'secret-file',
    'was.js': 'secret',
    'wide.txt': 'secret',
  });
  const entries = entriesOf(archive);
  assert.deepEqual(String(entries.get('changes/uncommitted.patch')).match(/^diff .*/gm), [
    'diff --git a/tax.js b/tax.js',
  ]);
  assert.doesNotMatch([...entries.values()].join(), /FAKEFAKE|-value/);
  const { files } = JSON.parse(String(entries.get('export.json'))).repository;
  assert.deepEqual(
    files.flatMap(({ path, id }) => (id ? path : [])),
    ['tax.js'],
  );

  commitFiles(sender);
  assert.deepEqual(send('--with-changes').committedSecrets.sort(), ['.env', 'key.js', 'wide.txt']);
});

test("without --with-changes no work travels, nor the name of a file that is not the session's", (t) => {
  const { sender, archive } = createColleagues(t);
  sender.write('private-notes.txt', 'mine\n');
  assert.match(sender.succeed('export', 'aaaa', '-o', archive).stdout, /as Test Sender\.[\s\S]*add --with-changes/);
  const entries = entriesOf(archive);
  assert.deepEqual(
    [...entries.keys()].filter((name) => !name.startsWith('handoffs/1/')),
    ['export.json'],
  );
  assert.doesNotMatch(String(entries.get('export.json')), /private-notes/);
});

test('an archive does not hold its own earlier version, and needs a file', (t) => {
  const { sender } = createColleagues(t);
  const files = () =>
    sender.succeed('export', 'aaaa', '-o', 'out.tgz', '--with-changes', '--json').json().changes.files;
  assert.deepEqual([files(), files()], [1, 1]);
  for (const args of [[], ['-o', '.'], ['-o', 'no/such.tgz'], ['-o', '-', '--json']])
    assert.equal(sender.handoff(['export', 'aaaa', ...args]).status, 2, args.join(' '));
  fs.rmSync(path.join(sender.cwd, '.git'), { recursive: true });
  assert.match(sender.handoff(['export', 'aaaa', '-o', 'x', '--with-changes']).stderr, /needs a git repository/);
});

test('the chain travels, and a handoff that is passed on keeps its first sender', (t) => {
  const { sender, receiver, archive } = createColleagues(t);
  const prompt = sender.carryOn('aaaa').stdout;
  sender.addSession('bbbb', (log) => log.user(prompt));
  sender.succeed('export', 'bbbb', '-o', archive);
  const { id, chain } = receiver.succeed('import', archive, '--json').json();
  assert.deepEqual([id, chain.map((link) => link.id)], ['bbbb', ['aaaa']]);

  receiver.succeed('export', 'bbbb', '-o', archive, '--as', 'Second');
  assert.equal(sender.succeed('import', archive, '--json').json().outcome, 'same');
  assert.equal(sender.payload('bbbb').imported, undefined);
  receiver.succeed('remove', 'bbbb');
  receiver.succeed('import', archive);
  assert.equal(receiver.payload('bbbb').imported.from, 'Test Sender, by way of Second');
});

test('the page has the brief, the repository and, if asked, the redacted diff', (t) => {
  const { sender } = createColleagues(t);
  sender.write('key.js', `const key = '${FAKE_KEY}';\n`);
  const page = sender.succeed('export', 'aaaa', '--format', 'markdown').stdout;
  for (const part of ['Exported by `Test Sender`', GOAL.slice(0, 18), 'on branch `tax`', '- added `key.js`'])
    assert.ok(page.includes(part), part);
  assert.doesNotMatch(page, /```diff|still hold/);
  sender.succeed('export', 'aaaa', '-o', 'page.md', '--with-changes');
  assert.match(read(sender.cwd, 'page.md'), /```diff\n[\s\S]*\+const key = '\[REDACTED/);
});

test('on a page, quoted text is no markup and notifies nobody', () => {
  const pairs = [
    ['> <img src=x> ![a](b) `<b>`\n', '> &lt;img src=x> !\\[a](b) `<b>`\n'],
    ['- ask @team, a@b.c (#12)', '- ask `@team`, a@b.c (`#12`)'],
    ['`<b>`@a-@b`<i>`', '`<b>` `@a-@b` `<i>`'],
    ['> `one\n> `<b>`\n', '> \\`one\n> `<b>`\n'],
    ['> \\`<b>`\n', '```text\n\\`<b>`\n```\n'],
    ['> ```js\n> <b>\n# Next', '````text\n```js\n<b>\n````\n# Next'],
    ['```diff\n> <b>\n```\n<b>', '```diff\n> <b>\n```\n&lt;b>'],
  ];
  for (const [page, inert] of pairs) assert.equal(inertPage(page), inert);
});
