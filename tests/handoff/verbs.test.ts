import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { jsonLines } from '../support/claude-log.ts';
import { executable, repositoryRoot } from '../support/sandbox.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { createStore, dialogue, snapshot } from './store.ts';

const said = (session: string, thread: string, ts: number, text = 'Hello.') =>
  jsonLines([{ session, thread, ts, role: 'user', text }]);

test('list is newest first, by project, and follows every change', (t) => {
  const store = createStore(t);
  const ids = (...args: string[]) =>
    store
      .succeed('list', '--json', ...args)
      .json()
      .map(({ id }) => id);
  for (const record of [said('b', 'p', 200), said('c', 'q', 300), said('a', 'p', 100)]) store.build(record);
  assert.deepEqual([ids(), ids('p'), ids('none')], [['c', 'b', 'a'], ['b', 'a'], []]);
  store.build(said('a', 'p', 100) + said('a', 'p', 400));
  fs.writeFileSync(path.join(store.root, 'projects/q/c/manifest.json'), '{');
  assert.deepEqual(ids(), ['a', 'b']);
  assert.match(store.succeed('list').stderr, /warning: .*manifest.json is damaged/);
});

test('an ID is any unique prefix; several are exit 3 and listed, and none is exit 4', (t) => {
  const store = createStore(t);
  for (const record of [said('abc', 'p', 1), said('abcd', 'p', 1), said('abx', 'p', 1)]) store.build(record);
  store.build(said('abx', 'p', 1), '--project', 'q');
  assert.deepEqual(
    ['abc', 'abcd', 'q/abx'].map((id) => store.payload(id).id),
    ['abc', 'abcd', 'abx'],
  );
  for (const verb of ['show', 'verify', 'gate', 'remove']) {
    const { status, stderr } = store.handoff([verb, 'ab']);
    assert.equal(status, 3);
    assert.match(stderr, /p\/abc .*\n.*p\/abcd .*\n.*p\/abx .*\n.*q\/abx /);
    assert.equal(store.handoff([verb, 'zz']).status, 4);
  }
});

test('a rename and a title outlive later builds', (t) => {
  const store = createStore(t);
  store.build(dialogue('a'), '--project', 'old');
  store.succeed('rename', 's1', 'new');
  store.succeed('retitle', 's1', 'My', 'title');
  const flagged = store.build(dialogue('a', 'b'), '--project', 'old');
  assert.deepEqual([flagged.folder, flagged.title], [path.join(store.root, 'projects/new/s1'), 'My title']);
  assert.equal(store.build(dialogue('a', 'b', 'c')).folder, flagged.folder);
  assert.match(store.succeed('show', 's1').stdout, /^# Handoff: My title\n/);
  assert.equal(store.payload('s1').project, 'new');
  store.succeed('verify', '--all');
});

test("a project's folder goes with its last handoff, and not before", (t) => {
  const store = createStore(t);
  const projects = () => fs.readdirSync(path.join(store.root, 'projects')).sort();
  for (const id of ['a', 'b']) store.build(said(id, 'old', 1));
  store.succeed('rename', 'a', 'new');
  assert.deepEqual(projects(), ['new', 'old']);
  store.succeed('rename', 'b', 'new');
  assert.deepEqual(projects(), ['new']);
  for (const id of ['a', 'b']) store.succeed('remove', id);
  assert.deepEqual(projects(), []);
});

test('an empty goal is refused, and a file in the place of an ID is pointed to --source', (t) => {
  const store = createStore(t);
  const file = store.write('chat.jsonl', dialogue('a'));
  const blank = store.handoff(['build', '--source', file, '--goal', ' ']);
  assert.deepEqual([blank.status, blank.stderr], [2, 'handoff: --goal is empty.\n']);
  const misplaced = store.handoff(['build', file]);
  assert.equal(misplaced.status, 4);
  assert.match(misplaced.stderr, /For the file of that name, use "handoff build --source/);
});

test('a rename never overwrites', (t) => {
  const store = createStore(t);
  for (const project of ['p', 'q']) store.build(dialogue(project), '--project', project);
  assert.match(store.handoff(['rename', 'p/s1', 'q']).stderr, /already has a handoff s1/);
  assert.deepEqual([store.payload('p/s1').goal, store.payload('q/s1').goal], ['p', 'q']);
});

test('remove leaves no word of the session under the root', (t) => {
  const store = createStore(t);
  store.build(dialogue('Private words.'));
  store.succeed('list');
  store.succeed('remove', 's1');
  assert.deepEqual(
    snapshot(store.root).filter(({ content }) => content.includes('Private')),
    [],
  );
  assert.equal(store.handoff(['show', 's1']).status, 4);
});

test("show selects turns by range and by class, and keeps a transcript's escapes off the terminal", (t) => {
  const store = createStore(t);
  store.handOff((log) => {
    log.user('Hi \u001b]0;owned\u0007\u009b31m\u202ethere.');
    log.bash('ls', 2, '\u001b[31mno\u001b[0m');
    log.say('Done.');
  });
  const seqs = (...args: string[]) =>
    store
      .succeed('show', 'sess', '--json', ...args)
      .json()
      .map(({ seq }) => seq);
  assert.deepEqual(
    [seqs('--turns', '2..3'), seqs('--turns', '#4'), seqs('--tools'), seqs('--user')],
    [[2, 3], [4], [2, 3], [1]],
  );
  assert.equal(store.handoff(['show', 'sess', '--turns', '3..2']).status, 2);
  for (const args of [
    ['show', 'sess'],
    ['show', 'sess', '--turns', '1..'],
    ['show', 'sess', '--json'],
    ['list'],
    ['search', 'there'],
  ]) {
    assert.doesNotMatch(store.succeed(...args).stdout, /[^\P{Cc}\n]|\u202e/u);
  }
});

test('show takes lists, the last turns and the talk alone, also together', (t) => {
  const store = createStore(t);
  store.handOff((log) => {
    log.user('Add tax.');
    log.bash('ls');
    const fork = log.say('Which rate?');
    log.user('Ten.');
    log.from(fork).user('Twenty.');
    log.bash('npm test');
  });
  const seqs = (line: string) =>
    store
      .succeed('show', 'sess', '--json', ...line.split(' '))
      .json()
      .map(({ seq }) => seq);
  assert.deepEqual(seqs('--turns 7..,#1,2..3,3,99'), [1, 2, 3, 7, 8]);
  assert.deepEqual(seqs('--talk'), [1, 4, 6]);
  assert.deepEqual(seqs('--talk --turns 2..5'), [4, 5]);
  assert.deepEqual(seqs('--last 4'), [4, 6, 7, 8]);
  assert.deepEqual(seqs('--talk --last 2'), [4, 6]);
  assert.deepEqual(seqs('--tools --turns ..7 --last 2'), [3, 7]);
  assert.deepEqual(seqs('--user --last 99'), [1, 6]);
  assert.deepEqual(seqs('--turns 99'), []);
  for (const bad of ['--turns 1,,2', '--turns 1,3..2', '--last 0', '--talk --max-bytes 2000']) {
    assert.equal(store.handoff(['show', 'sess', ...bad.split(' ')]).status, 2, bad);
  }
});

test('turns as JSON are streamed, and are one value into a slow pipe or from a damaged timeline', (t) => {
  const store = createStore(t);
  store.provide('head', 'sleep', 'cat');
  const { folder } = store.build(dialogue(...Array.from({ length: 400 }, (_, index) => `${index} `.repeat(25_000))));
  const show = `node --max-old-space-size=24 ${executable('handoff')} show s1 --turns 1.. --json`;
  const piped = (reader: string) =>
    spawnSync('sh', ['-c', `${show} | ${reader}`], { env: store.env, encoding: 'utf8', maxBuffer: 1 << 28 });
  const slow = piped('(sleep 1; cat)').stdout;
  assert.equal(JSON.parse(slow).length, 400);
  assert.ok(slow === `${JSON.stringify(JSON.parse(slow), undefined, 2)}\n`);
  const closed = piped('head -n 1');
  assert.deepEqual([closed.stdout, closed.stderr], ['[\n', '']);

  const timeline = path.join(folder, 'timeline.jsonl');
  fs.writeFileSync(timeline, fs.readFileSync(timeline, 'utf8').replace('"399 ', '"398 '));
  assert.equal(JSON.parse(piped('cat').stdout).code, 'corrupt');
});

test('a closed pipe is quiet', (t) => {
  const store = createStore(t);
  store.provide('head');
  store.build(dialogue(...Array.from({ length: 500 }, () => 'x'.repeat(2000))));
  const line = `node ${executable('handoff')} show s1 --turns 1.. | head -n 1`;
  const { stdout, stderr } = spawnSync('sh', ['-c', line], { env: store.env, encoding: 'utf8' });
  assert.deepEqual([stdout, stderr], ['#1 USER prompt\n', '']);
});

test('search prints id, #seq and the matching line', (t) => {
  const store = createStore(t);
  store.build(said('a', 'p', 1, 'First line.\nKeep the "Dedupe" KEY in C:\\ledger.\nÜbergröße 請求'));
  store.build(said('b', 'q', 2, 'dedupe only'));
  assert.equal(store.succeed('search', 'key', 'dedupe').stdout, 'a  #1  user  Keep the "Dedupe" KEY in C:\\ledger.\n');
  const ids = (...args: string[]) =>
    store
      .succeed('search', '--json', ...args)
      .json()
      .map(({ id }) => id);
  assert.deepEqual(
    [ids('dedupe'), ids('dedupe', '--project', 'p'), ids('dedupe', '--limit', '1')],
    [['b', 'a'], ['a'], ['b']],
  );
  assert.deepEqual(
    [ids('"dedupe"'), ids('c:\\ledger'), ids('übergröße', '請求'), ids('prompt'), ids('d.dupe')],
    [['a'], ['a'], ['a'], [], []],
  );
});

test("result --from takes the metrics, and the gate's objections as concerns", (t) => {
  const store = createStore(t);
  store.git(['init']);
  store.handOff((log) => {
    log.user('Start.');
    log.bash('npm test', 1);
  });
  store.succeed(
    'result',
    '--task',
    'T',
    '--status',
    'complete',
    '--summary',
    'Done.',
    '--from',
    'sess',
    '--output',
    '../out/result.json',
  );
  const result = JSON.parse(fs.readFileSync(path.join(store.folder, 'out/result.json'), 'utf8'));
  assertFitsSchema('worker-result', result);
  assert.deepEqual(
    [result.filesChanged, result.metrics.toolCallCount, result.metrics.durationMs],
    [['session.jsonl'], 1, 2000],
  );
  assert.match(result.concerns[0], /`npm test` failed with exit 1 \(#3\)/);
});

test('config says which rule chose the root, and a project moves it only once trusted', (t) => {
  const store = createStore(t);
  const run = (...args: string[]) =>
    store.handoff([...args, '--json'], { env: { HANDOFFS_ROOT: undefined, AGENT_HANDOFF_STATE_DIR: undefined } });
  const chosen = () => [run('config').json().root, run('config').json().rule];
  assert.equal(store.succeed('config', '--json').json().rule, 'HANDOFFS_ROOT');
  assert.deepEqual(chosen(), [path.join(store.home, '.local/share/handoff-kit'), 'default']);
  run('config', 'set', 'root', '~/mine');
  assert.deepEqual(chosen(), [path.join(store.home, 'mine'), 'user config']);

  store.write('../handoff.config.json', '{"root": "shared"}');
  assert.deepEqual([run('list').status, run('list').json().code], [2, 'bad_config']);
  run('config', 'trust');
  assert.deepEqual(chosen(), [path.join(store.folder, 'shared'), 'project config']);
  assert.equal(run('config').json().state, path.join(store.folder, 'shared/state'));
  assertFitsSchema(
    'trusted-roots',
    JSON.parse(fs.readFileSync(path.join(store.home, '.config/handoff-kit/trusted-roots.json'), 'utf8')),
  );
  store.write('../handoff.config.json', '{"root": "elsewhere"}');
  assert.equal(run('list').status, 2);
});

test('an invalid config is exit 2 with the cause, never a fallback', (t) => {
  const store = createStore(t);
  for (const [content, cause] of [
    ['{"maxRound": 3}', /Unknown key "maxRound". Did you mean maxRounds/],
    ['{"maxRounds": "3"}', /"maxRounds" must be of type integer/],
    ['{"autoContinue": true}', /"autoContinue" cannot come from a project/],
    ['{\n"project": "a",\n}', /not valid JSON.*no comma after the last item/],
    ['['.repeat(100_000), /nests deeper than 64/],
    ['', /is empty/],
  ] as const) {
    store.write('handoff.config.json', content);
    const { status, stderr } = store.handoff(['list']);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  const example = fs.readFileSync(path.join(repositoryRoot, 'templates/handoff.config.example.json'), 'utf8');
  store.write('handoff.config.json', Buffer.from(`\ufeff${example}`, 'utf16le'));
  assert.equal(store.succeed('config', '--json').json().settings.project, 'shop-api');
});

test('config set checks the value, and keeps the other keys', (t) => {
  const store = createStore(t);
  for (const [key, value] of [
    ['maxRounds', '5'],
    ['reviewer.model', '4'],
    ['autoContinue', 'on'],
  ])
    store.succeed('config', 'set', key, value);
  assert.equal(store.handoff(['config', 'set', 'maxRounds', '0']).status, 2);
  const bare = store.handoff(['config', 'set', 'sync.projects', 'shop']);
  assert.deepEqual([bare.status, bare.stderr.split(': ').at(-1)], [2, `handoff config set sync.projects '["shop"]'\n`]);
  assert.match(store.handoff(['config', 'set', 'reviewer.harness', 'codx']).stderr, /Did you mean codex/);
  store.succeed('config', 'unset', 'autoContinue');
  const { maxRounds, reviewer, autoContinue } = store.succeed('config', '--json').json().settings;
  assert.deepEqual([maxRounds, reviewer, autoContinue], [5, { model: '4' }, false]);
});

test('an id that fits several is shown with their titles, and one that fits none with the build that it may need', (t) => {
  const store = createStore(t);
  store.build(dialogue('Fix the cart'), '--session', '01a2-one');
  store.build(dialogue('Add the tax'), '--session', '01a2-two');
  assert.match(store.handoff(['show', '01a2']).stderr, /01a2-one +Fix the cart\n.*01a2-two +Add the tax\n/);
  assert.match(store.handoff(['gate', '9f37']).stderr, /first run: handoff build 9f37\n/);
});
