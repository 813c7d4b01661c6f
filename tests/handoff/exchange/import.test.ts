import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { encodeHeader } from '../../../tools/lib/archive/tar-header.ts';
import { claudeLog } from '../../support/claude-log.ts';
import { commitFiles, contentsOf } from '../../support/repository.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { driftIn, GOAL } from '../project.ts';
import { createStore } from '../store.ts';
import { archiveOf, createColleagues, entriesOf, forged, RATE, read } from './colleagues.ts';

const apply = (store, archive: string, ...flags: string[]) =>
  store.succeed('import', archive, '--apply', '--json', ...flags).json().applied;

test('the importer is told whose it is and what is missing, until the work is applied', (t) => {
  const { sender, receiver, archive, send, head } = createColleagues(t, { 'old.js': 'old\n', 'run.sh': 'true\n' });
  sender.write('img/ä b.bin', Buffer.from([0, 255, 13, 10]));
  sender.git(['mv', 'old.js', 'new.js']);
  fs.chmodSync(path.join(sender.cwd, 'run.sh'), 0o755);
  fs.symlinkSync('tax.js', path.join(sender.cwd, 'link'));
  send('--with-changes');

  const untouched = contentsOf(receiver.cwd);
  assert.match(receiver.succeed('import', archive).stdout, /It also holds 1 unpushed commit and 5 uncommitted files/);
  assert.deepEqual(contentsOf(receiver.cwd), untouched);
  const before = receiver.succeed('continue', 'aaaa').stdout;
  assert.match(before, /IMPORTED from `Test Sender`[\s\S]*It ran on code that is not all here/);
  assert.match(
    driftIn(before),
    /sender was at commit.*\n- `tax.js` lacks the session's edit.*\n.*sender's uncommitted changes to .*`new.js`/,
  );
  assert.doesNotMatch(receiver.succeed('show', 'aaaa').stdout, /No code changed since/);

  fs.copyFileSync(archive, path.join(receiver.cwd, 'in.tgz'));
  assert.deepEqual(apply(receiver, 'in.tgz'), { how: 'in-place', folder: receiver.cwd, branch: 'tax' });
  assert.equal(apply(receiver, 'in.tgz').how, 'already-there');
  fs.rmSync(path.join(receiver.cwd, 'in.tgz'));
  assert.deepEqual(receiver.git(['rev-parse', 'HEAD', 'main']).split('\n'), [head, sender.git(['rev-parse', 'main'])]);
  assert.doesNotMatch(driftIn(receiver.succeed('continue', 'aaaa').stdout), /MISSING|sender|written|compared/);
  assertFitsSchema('arrival', JSON.parse(read(receiver.root, 'projects/work/aaaa/arrival.json')));
  receiver.write('new.js', 'mine\n');
  assert.match(receiver.succeed('continue', 'aaaa').stdout, /Not as in the sender's uncommitted work: `new.js`\./);
  receiver.write('new.js', 'old\n');
  const treeOf = ({ git }) => git(['add', '--all']) + git(['write-tree']);
  assert.equal(treeOf(receiver), treeOf(sender));
});

const OBSTACLES: Record<string, (receiver) => unknown> = {
  'uncommitted changes': (receiver) => receiver.write('tax.js', 'mine\n'),
  'commits that': (receiver) => commitFiles(receiver, { 'mine.js': 'mine\n' }),
  'lib is in the way': (receiver) => [receiver.write('.git/info/exclude', 'lib\n'), receiver.write('lib', 'mine\n')],
  'helper.js is in the way': (receiver) => [
    receiver.write('.git/info/exclude', 'helper.js\n'),
    receiver.write('helper.js', 'mine\n'),
  ],
};

for (const [obstacle, arrange] of Object.entries(OBSTACLES)) {
  test(`a new worktree takes the work where there is "${obstacle}"`, (t) => {
    const { sender, receiver, archive, send } = createColleagues(t);
    sender.write('lib/new.js', 'new\n');
    send('--with-changes');
    arrange(receiver);
    receiver.git(['branch', 'tax']);
    const state = () => [
      Object.entries(contentsOf(receiver.cwd)).filter(([name]) => !name.startsWith('.git')),
      receiver.git(['rev-parse', 'HEAD', 'tax']),
    ];
    const before = state();
    assert.ok(receiver.succeed('import', archive, '--apply').stdout.includes(obstacle));
    const folder = `${receiver.cwd}-handoff-aaaa`;
    assert.deepEqual(apply(receiver, archive), { how: 'already-there', folder, branch: 'handoff-aaaa' });
    assert.deepEqual([state(), read(folder, 'tax.js')], [before, RATE]);
    receiver.succeed('import', archive);
    const { cwd, prompt } = receiver.succeed('continue', 'aaaa', '--json').json();
    assert.deepEqual([cwd, prompt.includes('MISSING')], [folder, false]);
  });
}

test("a named worktree; and neither a hook nor a filter of the repository's own runs", (t) => {
  const { receiver, archive, send } = createColleagues(t, { '.gitattributes': 'helper.js filter=own\n' });
  send('--with-changes');
  const mark = path.join(receiver.folder, 'ran');
  fs.chmodSync(receiver.write('.git/hooks/post-checkout', `#!/bin/sh\n: > ${mark}\n`), 0o755);
  receiver.git(['config', 'filter.own.smudge', `: > ${mark}`]);
  receiver.git(['config', 'filter.own.required', 'true']);
  assert.equal(receiver.handoff(['import', archive, '--apply', '--worktree', '.git']).status, 4);
  assert.equal(read(apply(receiver, archive, '--worktree', '../theirs').folder, 'tax.js'), RATE);
  receiver.git(['worktree', 'remove', '--force', '../theirs']);
  assert.match(receiver.succeed('import', archive, '--apply').stderr, /filter "own" is not run/);
  assert.deepEqual([read(receiver.cwd, 'helper.js'), fs.existsSync(mark)], ['helper\n', false]);
});

test('another repository, or a clone that is behind, gets nothing', (t) => {
  const { sender, receiver, archive, send } = createColleagues(t);
  sender.git(['push', '--quiet', 'origin', 'tax']);
  send('--with-changes');
  const stranger = createStore(t);
  stranger.git(['init']);
  commitFiles(stranger, { other: '1' });
  for (const [store, cause] of [
    [receiver, /Run git fetch/],
    [stranger, /not a clone of the sender's/],
  ] as const) {
    const { status, stderr } = store.handoff(['import', archive, '--apply']);
    assert.deepEqual([status, cause.test(stderr), store.succeed('list', '--json').json()], [4, true, []]);
  }
  assert.match(stranger.succeed('import', archive).stderr, /not a clone/);
  assert.equal(stranger.payload('aaaa').imported.folder, null);
  receiver.git(['fetch', '--quiet']);
  assert.equal(apply(receiver, archive).how, 'in-place');
});

test('the paths of a session in a subfolder on Windows lead into this clone', (t) => {
  const { sender, receiver, archive } = createColleagues(t, { 'web/app.js': 'app\n' });
  const log = claudeLog('win', 'C:\\src\\shop\\web');
  log.user(GOAL);
  log.tool('Edit', { file_path: 'C:\\src\\shop\\tax.js', old_string: 'export {};', new_string: RATE });
  log.tool('Write', { file_path: 'C:\\src\\shop\\web\\app.js', content: 'app' });
  sender.build(log.text());
  sender.succeed('export', 'win', '-o', archive, '--cwd', 'web');
  receiver.succeed('import', archive);
  const { filesChanged, imported } = receiver.payload('win');
  assert.deepEqual(
    [imported.folder, ...filesChanged.map((file) => file.path)],
    [path.join(receiver.cwd, 'web'), '../tax.js', 'app.js'],
  );
  assert.deepEqual(driftIn(receiver.succeed('continue', 'win').stdout).match(/^- `.*/gm), [
    "- `tax.js` lacks the session's edit (#2).",
  ]);
});

test('a bad archive is refused with its cause, and nothing is stored or written', (t) => {
  const { receiver, archive, send } = createColleagues(t);
  send('--with-changes');
  const [whole, entries] = [fs.readFileSync(archive), entriesOf(archive)];
  const changed = (name: string, text: string) => archiveOf(new Map(entries).set(name, Buffer.from(text)));
  const without = (name: string) => archiveOf([...entries].filter(([other]) => other !== name));
  const adding = (file: string) =>
    `diff --git a/${file} b/${file}\nnew file mode 100644\n--- /dev/null\n+++ b/${file}\n@@ -0,0 +1 @@\n+x\n`;
  const link = encodeHeader('export.json', 0, new Date(0));
  // Swapping two bytes keeps the checksum: the type becomes "2", a link.
  const linkName = encodeHeader('2', 0, new Date(0)).fill('0', 0, 1).fill('2', 156, 157);
  const cases: [Buffer, number, RegExp][] = [
    [Buffer.alloc(0), 2, /not a \.tar\.gz/],
    [Buffer.from('# A page\n'.repeat(99)), 2, /not a \.tar\.gz/],
    [whole.subarray(0, -4), 1, /cut short/],
    [gzipSync(link), 1, /cut short/],
    [gzipSync(linkName), 2, /not a plain file/],
    [gzipSync(encodeHeader('handoffs/1/timeline.jsonl', 2 ** 31, new Date(0))), 2, /the limit is 1,073,741,824/],
    [gzipSync(Buffer.alloc(4 << 20)), 1, /goes on after its end/],
    [changed('../outside', 'x'), 2, /"\.\.\/outside" does not belong/],
    [changed('handoffs/1/arrival.json', 'x'), 2, /does not belong/],
    [changed('handoffs/2/HANDOFF.md', 'x'), 1, /does not list/],
    [archiveOf([...entries, ...entries]), 2, /twice/],
    [without('export.json'), 2, /not written by "handoff export"/],
    [without('changes/commits.bundle'), 1, /commits.bundle is damaged: it is missing/],
    [changed('changes/uncommitted.patch', 'x'), 1, /patch is damaged: it does not match its hash/],
    [changed('handoffs/1/HANDOFF.md', 'x'), 1, /HANDOFF.md is damaged: it does not match its hash\.$/m],
    [forged(entries, (index) => Object.assign(index, { version: 2 })), 1, /Update Handoff Kit/],
    [forged(entries, (index) => Object.assign(index.repository, { head: '--all' })), 1, /head/],
    [forged(entries, (index) => Object.assign(index.handoffs[0], { seal: '0'.repeat(64) })), 1, /not the one/],
    [forged(entries, () => {}, adding('../outside')), 1, /changes cannot be used/],
    [forged(entries, () => {}, adding('.git/hooks/pre-commit')), 1, /changes cannot be used/],
  ];
  const everything = () => Object.entries(contentsOf(receiver.folder)).filter(([name]) => !name.endsWith('.gitignore'));
  const before = everything();
  for (const [input, exitCode, cause] of cases) {
    const { status, stderr } = receiver.handoff(['import', '-', '--apply'], { input });
    assert.match(stderr, cause);
    assert.equal(status, exitCode, stderr);
    assert.deepEqual(everything(), before, stderr);
  }

  const input = forged(entries, (index) => {
    index.handoffs[0].folder = '../home';
    index.repository.branch = '--force';
  });
  assert.equal(receiver.handoff(['import', '-', '--apply', '--json'], { input }).json().applied.branch, 'handoff-aaaa');
  assert.equal(receiver.payload('aaaa').imported.folder, receiver.cwd);
});

test('export and import name only the work that there is, and the importer is told how to take it up', (t) => {
  const { sender, receiver, archive } = createColleagues(t);
  const exported = () => sender.succeed('export', 'aaaa', '-o', archive, '--with-changes').stdout;
  sender.git(['push', '--quiet', 'origin', 'tax']);
  assert.match(exported(), /^With it: 1 uncommitted file\.$/m);
  assert.match(receiver.succeed('import', archive).stdout, /^It also holds 1 uncommitted file\. /m);
  assert.match(receiver.handoff(['continue']).stderr, /from someone else is taken only by its id/);

  sender.git(['commit', '--quiet', '--all', '--message', 'Set the rate']);
  assert.match(exported(), /^With it: 1 unpushed commit\.$/m);

  sender.git(['push', '--quiet', 'origin', 'tax']);
  assert.match(exported(), /^No unpushed commit or uncommitted file goes with it\.$/m);
  receiver.git(['fetch', '--quiet']);
  assert.match(receiver.succeed('import', archive, '--apply').stdout, /on branch tax: the sender's commit\.$/m);
});
