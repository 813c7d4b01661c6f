import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { inflateRawSync } from 'node:zlib';
import { claudeLog } from '../../support/claude-log.ts';
import { createColleagues } from '../exchange/colleagues.ts';
import { createProject } from '../project.ts';
import { dialogue, FAKE_KEY, snapshot } from '../store.ts';

const talk =
  (...texts: string[]) =>
  (log) => {
    for (const [index, text] of texts.entries()) (index % 2 === 0 ? log.user : log.say)(text);
  };

function createFinder(t) {
  const project = createProject(t);
  const index = path.join(project.root, 'cache/find');
  const find = (...args: string[]) => project.succeed('find', '--json', ...args).json();
  const indexText = () =>
    fs
      .readdirSync(index)
      .map((name) => fs.readFileSync(path.join(index, name)))
      .map((bytes) => bytes.subarray(bytes.indexOf('\n') + 1))
      .map((content) => (content.toString().startsWith('[') ? content : inflateRawSync(content)).toString())
      .join('\n');
  return { ...project, index, indexText, find, ids: (...args: string[]) => find(...args).map(({ id }) => id) };
}

test('sessions that were never captured are ranked by their topic, and tool output counts for nothing', (t) => {
  const { addSession, ids, succeed, root } = createFinder(t);
  addSession('about', talk('Stripe is slow.', 'Looking.', 'Each webhook delivery is duplicated.', 'Mended.'));
  addSession('aside', talk('Add a queue.', 'It could take a webhook one day.'));
  addSession('output', (log) => log.user('List the files.') && log.bash('ls', 0, 'duplicate webhook deliveries'));

  assert.deepEqual(ids('the', 'duplicate', 'webhook', 'deliveries'), ['about', 'aside']);
  assert.match(
    succeed('find', 'duplicate webhook', '--limit', '1').stdout,
    /^about +claude-code +work +just now +Stripe is slow\.\n {2}#3 user: Each webhook delivery is duplicated\.\n$/,
  );
  assert.equal(fs.existsSync(path.join(root, 'projects')), false);
});

test('words side by side rank higher, and in quotation marks they must be', (t) => {
  const { addSession, ids } = createFinder(t);
  addSession('apart', talk('Reset the pool connection.'));
  addSession('together', talk('The pool connection reset.'));

  assert.deepEqual(ids('connection reset'), ['together', 'apart']);
  assert.deepEqual(ids('"connection reset"'), ['together']);
  assert.deepEqual(ids('"reset connection" pool'), []);
});

test('Chinese and Japanese are found inside a sentence', (t) => {
  const { addSession, ids } = createFinder(t);
  addSession('zh', talk('请修复登录页面的超时问题'));
  addSession('ja', talk('データベースの接続が切れます'));

  assert.deepEqual([ids('登录超时'), ids('データベース接続'), ids('页')], [['zh'], ['ja'], ['zh']]);
});

test('the scope is this repository, and --harness and --since narrow it', (t) => {
  const { addSession, ids, handoff, write, home, cwd } = createFinder(t);
  addSession('here', talk('Mend the invoice.'));
  addSession('elsewhere', talk('Mend the invoice.'), '/home/dev/other');
  const old = claudeLog('old', cwd);
  old.user('An invoice of long ago.');
  write(path.join(home, '.claude/projects/shop/old.jsonl'), old.text());

  assert.deepEqual(ids('invoice', '--all').sort(), ['elsewhere', 'here', 'old']);
  assert.deepEqual(ids('invoice').sort(), ['here', 'old']);
  assert.deepEqual([ids('invoice', '--since', '2026-01-07'), ids('invoice', '--since', '1h')], [['here'], ['here']]);
  assert.match(handoff(['find', 'invoice', '--harness', 'codex']).stderr, /^No match in 0 sessions.*--all/);
});

test('bad arguments are refused with their cause', (t) => {
  const { handoff } = createFinder(t);
  const refusals = [
    [[], /Give words/],
    [['?!'], /Give words/],
    [['tax', '--since', '2026-02-30'], /--since must be a date/],
    [['tax', '--since', 'soon'], /--since must be a date/],
    [['tax '.repeat(600)], /longer than 2,000/],
  ];
  for (const [args, cause] of refusals) {
    const { status, stderr } = handoff(['find', ...args]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test('--file gives the sessions that changed it, by a tool or by a command', (t) => {
  const { addSession, find, ids, write, cwd } = createFinder(t);
  const inner = path.dirname(write('lib/tax.js', ''));
  addSession('shell', (log) => log.user('Rename it.') && log.bash("sed -i 's/a/b/' tax.js"));
  addSession('reads', (log) => log.user('Read tax.js') && log.tool('Read', { file_path: `${cwd}/tax.js` }));
  addSession('fails', (log) => log.user('Try.') && log.tool('Edit', { file_path: `${cwd}/tax.js` }, 'No', true));
  addSession('inner', (log) => log.user('Go.') && log.edit('tax.js') && log.edit('gone.js'), inner);

  assert.deepEqual(ids('--file', 'tax.js').sort(), ['aaaa', 'shell']);
  assert.deepEqual(
    [ids('--file', 'lib/tax.js'), ids('--file', 'lib/'), ids('--file', 'gone.js')].flat(),
    Array(3).fill('inner'),
  );
  assert.deepEqual(ids('rename', '--file', './tax.js'), ['shell']);
  const [{ speaker, seq, line }] = find('--file', 'lib/gone.js');
  assert.deepEqual([speaker, seq, line], ['edit', 4, 'gone.js']);
});

test("a line's number is the one that the handoff has or will have, also after a rewind", (t) => {
  const { addSession, find, succeed, turns } = createFinder(t);
  const work = (log) => {
    const first = log.user('Start.');
    log.say('The marmot way.');
    return first;
  };
  const rewound = (log) => log.from(work(log)).user('No, the badger way.') && log.say('Done.');
  const foreseen = (word: string) => {
    const [{ seq, line }] = find(word);
    succeed('build', 'grows');
    assert.equal(turns('grows').find((turn) => turn.seq === seq).text, line);
    assert.equal(find(word)[0].seq, seq);
  };

  addSession('grows', work);
  foreseen('marmot');
  addSession('grows', rewound);
  foreseen('badger');
  addSession('grows', (log) => rewound(log) && log.user('And an otter.'));
  foreseen('otter');
});

test('a handoff is found when its session is gone, and leaves the index with its text when it is removed', (t) => {
  const { addSession, ids, succeed, build, indexText } = createFinder(t);
  const files = [addSession('kept', talk('Feed the marmot.')), addSession('lost', talk('Wash the marmot.'))];
  succeed('build', 'kept');
  build(dialogue('A piped marmot.'));
  assert.deepEqual(ids('marmot').sort(), ['kept', 'lost', 's1']);

  for (const file of files) fs.rmSync(file);
  succeed('retitle', 'kept', 'Zoo keeping');

  assert.deepEqual([ids('marmot').sort(), ids('zoo')], [['kept', 's1'], ['kept']]);
  assert.doesNotMatch(indexText(), /Wash/);
  succeed('remove', 'kept');
  assert.doesNotMatch(indexText(), /Feed|Zoo/);
  assert.deepEqual(ids('marmot'), ['s1']);
});

test("a synced handoff is found in its project's clone, and says whose it is", (t) => {
  const { sender, receiver } = createColleagues(t);
  const hub = path.join(sender.folder, 'hub.git');
  sender.git(['init', '--quiet', '--bare', hub]);
  sender.succeed('capture');
  for (const side of [sender, receiver]) side.succeed('sync', hub, '--project', 'work');

  assert.match(receiver.succeed('find', 'tax').stdout, /^aaaa .*\(from machine \w+\) Add the tax/);
  receiver.succeed('rename', 'aaaa', 'another');
  assert.equal(receiver.succeed('find', 'tax').stdout, '');
});

test('a damaged handoff is read from its session, with no number, or is named', (t) => {
  const { addSession, find, succeed, handoff } = createFinder(t);
  const file = addSession('hurt', talk('Start.', 'Feed the marmot.'));
  const timeline = path.join(succeed('build', 'hurt', '--json').json().folder, 'timeline.jsonl');
  find('marmot');
  fs.writeFileSync(timeline, fs.readFileSync(timeline, 'utf8').replace('Feed', 'Kick'));

  assert.deepEqual(
    find('marmot').map(({ seq, line }) => [seq, line]),
    [[null, 'Feed the marmot.']],
  );
  fs.rmSync(file);
  assert.match(handoff(['find', 'marmot']).stderr, /Skipped hurt\. .*timeline/);
});

test('the index holds no secret, is written only for what changed, and never changes a result', (t) => {
  const { addSession, find, index, indexText } = createFinder(t);
  addSession('secret', (log) => log.user(`Deploy the tax with ${FAKE_KEY}`) && log.bash(`deploy --key ${FAKE_KEY}`));
  const first = find('deploy tax');
  const written = snapshot(index);

  assert.doesNotMatch(indexText(), /fakefake/i);
  assert.deepEqual(find('deploy tax'), first);
  assert.deepEqual(snapshot(index), written);
  for (const { name, content } of written) {
    fs.writeFileSync(path.join(index, name), content.slice(0, -3), 'latin1');
    assert.deepEqual(find('deploy tax'), first, name);
  }

  const before = snapshot(index);
  addSession('another', talk('More tax.'));
  find('tax');
  const changed = snapshot(index).filter(
    ({ writtenAt, name }) => !before.some((old) => old.name === name && old.writtenAt === writtenAt),
  );
  assert.deepEqual(
    changed.map(({ name }) => name.split('~')[0]),
    ['another', 'terms'],
  );
});

test('search names the speaker, keeps to a role or a session, and counts what it did not search', (t) => {
  const { addSession, succeed, handoff } = createFinder(t);
  addSession('one', talk('A marmot?', 'A marmot.'));
  addSession('two', talk('No marmot.'));
  succeed('build', 'one');
  succeed('build', 'two');

  const { stdout, stderr } = succeed('search', 'marmot', '--role', 'agent');
  assert.equal(stdout, 'one  #2  agent  A marmot.\n');
  assert.match(stderr, /^Not searched: 1 session that is not captured\./);
  assert.equal(succeed('search', 'marmot', '--session', 'tw').stdout, 'two  #1  user  No marmot.\n');
  assert.equal(handoff(['search', 'marmot', '--session', 'none']).status, 4);
});
