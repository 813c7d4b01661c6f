import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { claudeLog, jsonLines } from '../../support/claude-log.ts';
import { fixture } from '../../support/sandbox.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { createStore, dialogue, FAKE_KEY, FOUR_FILES, snapshot, textsOf } from '../store.ts';

const describeTurns = (turns) =>
  turns.map(({ seq, text, abandoned }) => `${seq} ${text}${abandoned ? ' (abandoned)' : ''}`);

test('the minimal transcript becomes four private files that fit their schemas', (t) => {
  const store = createStore(t);
  const source = fixture('minimal-transcript.jsonl');
  assert.match(store.succeed('build', '--source', source).stdout, /^created minimal-transcript /);
  const folder = path.join(store.root, 'projects/demo/minimal-transcript');
  const read = (name: string) => fs.readFileSync(path.resolve(folder, name), 'utf8');
  const records = (name: string) =>
    read(name)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));

  assert.deepEqual(fs.readdirSync(folder).sort(), FOUR_FILES);
  assert.deepEqual(
    [folder, ...FOUR_FILES].map((name) => fs.statSync(path.resolve(folder, name)).mode & 0o777),
    [0o700, 0o600, 0o600, 0o600, 0o600],
  );
  assert.equal(read(path.join(store.root, '.gitignore')), '*\n');
  assertFitsSchema('handoff', JSON.parse(read('handoff.json')));
  assertFitsSchema('manifest', JSON.parse(read('manifest.json')));
  for (const record of records('timeline.jsonl')) assertFitsSchema('timeline-record', record);
  for (const record of records(source)) assertFitsSchema('canonical-turn', record);
  assert.deepEqual(store.payload('minimal').commands, [{ seq: 4, command: 'npm test', exitCode: 0 }]);
  store.succeed('gate', 'minimal');
});

test('identical input is up-to-date and writes nothing', (t) => {
  const store = createStore(t);
  store.build(dialogue('a', 'b'), '--goal', 'G');
  const before = snapshot(store.root);
  assert.match(store.succeed('build', '--source', 'session.jsonl').stdout, /^up-to-date s1 .*revision 1/);
  assert.deepEqual(snapshot(store.root), before);
});

test('flags make a new revision, and hold for later builds', (t) => {
  const store = createStore(t);
  store.build(dialogue('a'));
  assert.equal(store.build(dialogue('a'), '--goal', 'G', '--model', 'M', '--harness', 'claude').revision, 2);
  store.build(dialogue('a', 'b'));
  const { goal, model, harness } = store.payload('s1');
  assert.deepEqual([goal, model, harness], ['G', 'M', 'claude-code']);
});

test('of a grown source only the new part is parsed, to the same result as a fresh build', (t) => {
  const [grown, fresh] = [createStore(t), createStore(t)];
  const log = claudeLog();
  log.user('Start.');
  log.edit('a.js');
  const { id } = log.call('Bash', { command: 'npm test' });
  const before = log.text();
  grown.build(before);
  log.result(id, 'Exit code 1\nnot ok 1 - sums', true);
  log.say('It fails.');

  const result = grown.build(log.text());
  assert.deepEqual([result.revision, result.parsedBytes], [2, log.text().length - before.length]);
  const contents = (folder: string) =>
    snapshot(folder).flatMap(({ name, content }) => (name === 'manifest.json' ? [] : content));
  assert.deepEqual(contents(result.folder), contents(fresh.build(log.text()).folder));
});

test('a source that is read while its last line is being written loses and repeats nothing', (t) => {
  const store = createStore(t);
  const whole = dialogue('first', 'second', 'third');
  const secondEnds = dialogue('first', 'second').length;
  assert.match(store.build(whole.slice(0, secondEnds - 9)).warnings[0], /1 damaged line \(line 2\)/);
  store.build(whole.slice(0, secondEnds - 1));
  assert.deepEqual(store.build(whole).warnings, []);
  assert.deepEqual(describeTurns(store.turns('s1')), ['1 first', '2 second', '3 third']);
});

test('with its cache deleted or damaged, a build reads all again and keeps every seq', (t) => {
  const store = createStore(t);
  store.build(dialogue('a', 'b'));
  const cache = path.join(store.root, 'cache');
  for (const name of fs.readdirSync(cache)) fs.appendFileSync(path.join(cache, name), 'x');
  assert.equal(store.build(dialogue('a', 'b', 'c')).parsedBytes, dialogue('a', 'b', 'c').length);
  fs.rmSync(cache, { recursive: true });
  store.build(dialogue('a', 'b', 'c', 'd'));
  assert.deepEqual(describeTurns(store.turns('s1')), ['1 a', '2 b', '3 c', '4 d']);
});

test('a shortened or rewritten source retires turns, and never reuses a seq', (t) => {
  const store = createStore(t);
  store.build(dialogue('a', 'b', 'c'));
  store.build(dialogue('a', 'b'));
  assert.deepEqual(textsOf(store.payload('s1').prompts), ['a']);
  store.build(dialogue('a', 'X', 'y'));
  assert.deepEqual(describeTurns(store.turns('s1')), ['1 a', '2 b (abandoned)', '3 c (abandoned)', '5 X', '6 y']);
  assert.match(store.succeed('show', 's1', '--turns', '3').stdout, /^#3 USER prompt \(abandoned\)\nc\n/);
  store.build(dialogue('a', 'b', 'c'));
  assert.deepEqual(describeTurns(store.turns('s1')), ['1 a', '2 b', '3 c', '5 X (abandoned)', '6 y (abandoned)']);
  store.succeed('verify', 's1');
});

test('a rewind in a grown source retires turns that were already stored, and notes their edits', (t) => {
  const store = createStore(t);
  const log = claudeLog();
  log.user('Start.');
  const fork = log.say('Ready.');
  log.user('Add GBP.');
  log.edit('gbp.js');
  store.build(log.text());
  log.from(fork).user('Add GBP.');
  store.build(log.text());
  fs.rmSync(path.join(store.root, 'cache'), { recursive: true });
  log.say('No.');
  store.build(log.text());

  const { prompts, filesChanged, filesChangedInRewoundTurns } = store.payload('session-1');
  assert.deepEqual(
    [prompts.map(({ seq }) => seq), filesChanged, filesChangedInRewoundTurns],
    [[1, 6], [], [{ seq: 4, path: 'gbp.js' }]],
  );
  assert.equal(store.turns('session-1').length, 7);
});

test("the id is the flag's, the records' or the file's; the project the flag's, the config's, the folder's or the thread's", (t) => {
  const store = createStore(t);
  const filed = (fields: object, ...flags: string[]) => {
    const { project, id } = store.build(jsonLines([{ role: 'user', text: 'a', ...fields }]), ...flags);
    return `${project}/${id}`;
  };
  assert.equal(filed({}), 'default/session');
  assert.equal(filed({ session: 'a', thread: 't' }), 't/a');
  assert.equal(filed({ session: 'b', thread: 't', cwd: 'C:\\work\\shop' }), 'shop/b');
  store.write('handoff.config.json', '{"project": "configured"}');
  assert.equal(filed({ session: 'c', cwd: '/shop' }), 'configured/c');
  assert.equal(filed({ session: 'c' }, '--session', 'd', '--project', 'p'), 'p/d');
});

test('two nameless streams are two handoffs', (t) => {
  const store = createStore(t);
  const ids = ['user: a', 'user: b', 'user: a'].map(
    (input) => store.handoff(['build', '--source', '-', '--json'], { input }).json().id,
  );
  assert.deepEqual([new Set(ids).size, ids[0]], [2, ids[2]]);
});

test('no id escapes the root, and no two share a folder', (t) => {
  const store = createStore(t);
  const ids = ['../../x', '..', 'a/b', 'a-b', 'a\\b', 'A-b', '請求', '返金', 'con', 'x'.repeat(300), '.hidden'];
  const folders = ids.map((id) => store.build(dialogue(`I am ${id}`), '--session', id, '--project', '../up').folder);
  assert.equal(new Set(folders.map((folder) => folder.toLowerCase())).size, ids.length);
  for (const folder of folders) assert.equal(path.dirname(path.dirname(folder)), path.join(store.root, 'projects'));
  for (const id of ids) assert.equal(store.payload(id).goal, `I am ${id}`);
});

test('a secret is nowhere under the root, wherever it stood', (t) => {
  const store = createStore(t);
  const { brief } = store.handOff(
    (log) => {
      log.bare({ type: 'custom-title', customTitle: `Try ${FAKE_KEY}` });
      log.user(`${'x'.repeat(60)} ${FAKE_KEY}`);
      log.bash(`KEY=${FAKE_KEY} npm test`, 1, `Error: bad key ${FAKE_KEY}`);
      log.todos([`Rotate ${FAKE_KEY}`, 'pending']);
      log.bare({ type: 'queue-operation', operation: 'enqueue', content: `Or ${FAKE_KEY}` });
      log.call('Write', { file_path: '.env', content: `A=1\n${FAKE_KEY}` });
    },
    '--goal',
    `Use ${FAKE_KEY}`,
  );
  store.succeed('list');
  assert.match(brief, /\[REDACTED:anthropic-key\]/);
  assert.deepEqual(
    snapshot(store.root).filter(({ content }) => /FAKE|F\0A\0K\0E/.test(content)),
    [],
  );
});

test('each kind of bad source has its exit code and names the cause, and leaves no handoff', (t) => {
  const store = createStore(t);
  store.write('empty.jsonl', '');
  store.write('prose.txt', 'Just a note.\n');
  store.write('blank.jsonl', '{"role":"user","text":" "}\n{"role":\n');
  for (const [source, status, cause] of [
    ['absent.jsonl', 2, /does not exist/],
    ['.', 2, /is a folder/],
    ['empty.jsonl', 4, /It is empty/],
    ['prose.txt', 4, /Not one usable turn.*Expected/],
    ['blank.jsonl', 4, /damaged line \(line 2\)/],
  ] as const) {
    const run = store.handoff(['build', '--source', source, '--json']);
    assert.deepEqual([run.status, run.json().ok], [status, false]);
    assert.match(run.stderr, cause);
  }
  assert.deepEqual(store.succeed('list', '--json').json(), []);
});

test('a source that has become unusable leaves its handoff as it was', (t) => {
  const store = createStore(t);
  store.build(dialogue('a'));
  store.write('session.jsonl', '{"session":"s1","role":"user","text":""}\n');
  assert.equal(store.handoff(['build', '--source', 'session.jsonl']).status, 4);
  assert.match(store.succeed('verify', 's1').stdout, /revision 1/);
});

test("the payload's lists are bounded, and what they lose is counted", (t) => {
  const store = createStore(t);
  const prompts = Array.from({ length: 1500 }, (_, index) => ({
    role: 'user',
    text: `${index} ${'words '.repeat(300)}`,
  }));
  const commands = Array.from({ length: 2100 }, (_, index) => ({
    role: 'tool',
    text: 'ok',
    command: `echo ${index}`,
    exitCode: 0,
  }));
  const rule = { role: 'user', text: 'Never touch the schema.' };
  store.build(jsonLines([prompts[0], rule, ...prompts.slice(1), ...commands]));

  const payload = store.payload('session');
  const kept = textsOf(payload.prompts);
  assert.ok(Buffer.byteLength(kept.join('')) <= 1 << 20);
  assert.deepEqual([kept[0], kept[1], kept.at(-1)], [prompts[0].text, rule.text, prompts[1499].text]);
  assert.equal(kept.length + payload.omitted.prompts, 1501);
  assert.deepEqual(
    [payload.commands.length, payload.commands[0].command, payload.omitted.commands],
    [1000, 'echo 1100', 1100],
  );
});

test('a continuation prompt that is pasted back into its own session adds only its note', (t) => {
  const store = createStore(t);
  store.build(dialogue('Fix it.', 'Done.'));
  const prompt = store.succeed('continue', 's1', '--note', 'Now the docs.').stdout;
  store.build(dialogue('Fix it.', 'Done.', prompt));
  const { prompts, inherited, chain } = store.payload('s1');
  assert.deepEqual([textsOf(prompts), inherited, chain], [['Fix it.', 'Now the docs.'], [], []]);
});

test('in a .jsonl file, a title that looks like a role marker is still a title', (t) => {
  const store = createStore(t);
  store.build(`User: all sessions\n${dialogue('Fix it.', 'Done.')}`);
  assert.equal(store.payload('s1').goal, 'Fix it.');
});
