import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { claudeLog } from '../support/claude-log.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { restoreReleased } from './released-store.ts';
import { createStore, dialogue, FOUR_FILES, snapshot, textsOf } from './store.ts';

const TEXTS = ['The goal', 'Reply one', 'yes', 'Reply two', 'yes', 'Reply three'];
const MISSING = '[This turn was lost to damage.]';
const CURE = /To mend it, run: handoff repair s1$/m;

function built(t, content: string = dialogue(...TEXTS)) {
  const store = createStore(t);
  const { folder, id } = store.build(content);
  const file = (name: string) => path.join(folder, name);
  const read = (name: string) => fs.readFileSync(file(name), 'utf8');
  const source = path.join(store.cwd, 'session.jsonl');
  return {
    ...store,
    file,
    read,
    rewrite: (name: string, change: (text: string) => string) => fs.writeFileSync(file(name), change(read(name))),
    hideSource: () => fs.renameSync(source, path.join(store.cwd, 'backup.jsonl')),
    repair(...flags: string[]) {
      const result = store.succeed('repair', id, '--json', ...flags).json();
      store.succeed('verify', id);
      assertFitsSchema('manifest', JSON.parse(read('manifest.json')));
      assertFitsSchema('handoff', JSON.parse(read('handoff.json')));
      for (const line of read('timeline.jsonl').trim().split('\n'))
        assertFitsSchema('timeline-record', JSON.parse(line));
      return result;
    },
  };
}

const withoutLine = (number: number) => (text: string) =>
  text
    .split('\n')
    .filter((_, index) => index !== number - 1)
    .join('\n');
const alterReply = (text: string) => text.replace('Reply two', 'Reply owt');

const DAMAGE: Record<string, [change: (text: string) => string, missing: number[][], unproven: number[][]]> = {
  'a changed word': [alterReply, [[4, 4]], []],
  'a dropped line': [withoutLine(3), [[3, 3]], [[4, 4]]],
  'a cut end': [(text) => text.slice(0, text.indexOf('"yes"', text.indexOf('Reply two'))), [[5, 6]], []],
  'nothing in it': [() => '', [[1, 6]], []],
};

for (const [name, [change, missing, unproven]] of Object.entries(DAMAGE)) {
  test(`a timeline with ${name} is salvaged, and is made whole once its source turns up`, (t) => {
    const store = built(t);
    const intact = store.read('timeline.jsonl');
    store.rewrite('timeline.jsonl', change);
    store.hideSource();

    const { status, loss, keptIn } = store.repair();
    assert.deepEqual([status, loss.missing, loss.unproven], ['salvaged', missing, unproven]);
    const isMissing = (seq: number) => missing.some(([first, last]) => seq >= first && seq <= last);
    assert.deepEqual(
      textsOf(store.turns('s1')),
      TEXTS.map((text, index) => (isMissing(index + 1) ? MISSING : text)),
    );
    assert.equal(fs.readFileSync(path.join(keptIn, 'timeline.jsonl'), 'utf8'), change(intact));

    assert.equal(store.repair('--source', 'backup.jsonl').status, 'repaired');
    assert.equal(store.read('timeline.jsonl'), intact);
    assert.doesNotMatch(store.read('HANDOFF.md'), /incomplete/);
  });
}

test('with its source, any one file may be lost or converted, and all comes back as it was', (t) => {
  const store = built(t);
  store.succeed('retitle', 's1', 'My own title');
  const contents = () => ['timeline.jsonl', 'HANDOFF.md', 'handoff.json'].map(store.read);
  const before = contents();
  for (const name of FOUR_FILES) {
    store.rewrite(name, (text) => text.replaceAll('\n', '\r\n'));
    assert.equal(store.repair().status, 'repaired', name);
    fs.rmSync(store.file(name));
    assert.equal(store.repair('--source', 'session.jsonl').status, 'repaired', name);
    assert.deepEqual(contents(), before, name);
  }
});

test('with neither manifest nor source, every turn is kept, and the end is in doubt', (t) => {
  const store = built(t);
  fs.rmSync(store.file('manifest.json'));
  store.hideSource();
  assert.deepEqual(store.repair().loss, { missing: [], unproven: [], isEndUnknown: true, isInConversation: true });
  assert.deepEqual(textsOf(store.turns('s1')).slice(0, -1), TEXTS);
  assert.match(store.succeed('continue', 's1').stdout, /later turns may be missing/);
});

test('a loss is told everywhere, and outlives every later change', (t) => {
  const store = built(t);
  store.rewrite('timeline.jsonl', alterReply);
  store.hideSource();
  store.repair();
  store.succeed('retitle', 's1', 'Another');
  store.succeed('build', '--rebuild', 's1');
  fs.rmSync(store.file('manifest.json'));
  store.repair();
  store.succeed('rename', 's1', 'elsewhere');
  for (const line of ['show s1', 'show s1 --last 1', 'verify s1', 'gate s1', 'search goal', 'continue s1']) {
    const { stdout, stderr } = store.handoff(line.split(' '));
    assert.match(stdout + stderr, /turn 4 is missing/, line);
  }
  assert.equal(store.handoff(['gate', 's1', '--json']).json().reasons[0].code, 'turns_lost');
});

test('rewound turns stay abandoned, and under their numbers', (t) => {
  const log = claudeLog('s1');
  log.user('The goal');
  const fork = log.say('Reply one');
  log.user('Try this');
  log.say('A dead end');
  const store = built(t, log.text());
  log.from(fork).user('Try another way');
  log.say('Reply two');
  store.build(log.text());
  const turns = store.turns('s1');
  store.rewrite('timeline.jsonl', alterReply);
  fs.rmSync(store.file('manifest.json'));
  store.repair('--source', 'session.jsonl');
  const facts = ({ seq, text, abandoned }) => [seq, text, abandoned];
  assert.ok(turns.some(({ abandoned }) => abandoned));
  assert.deepEqual(store.turns('s1').map(facts), turns.map(facts));
});

test('each message about the damage names the cure, doctor too', (t) => {
  const store = built(t);
  const says = (line: string) => {
    const { stdout, stderr } = store.handoff(line.split(' '));
    assert.match(stdout + stderr, CURE, line);
  };
  const readers = ['verify s1', 'gate s1', 'show s1 --turns 1..', 'search goal', 'continue s1', 'doctor'];
  store.rewrite('timeline.jsonl', alterReply);
  for (const line of [...readers, 'build --source session.jsonl', 'build --rebuild s1']) says(line);
  fs.rmSync(store.file('manifest.json'));
  for (const line of [...readers, 'list', 'show s1', 'retitle s1 T', 'build --source session.jsonl']) says(line);
  store.repair();
  assert.doesNotMatch(store.handoff(['doctor']).stdout, /damaged/);
});

test('search gives no altered text, and all that is intact', (t) => {
  const store = built(t);
  store.rewrite('timeline.jsonl', alterReply);
  const run = store.succeed('search', 'reply', '--json');
  assert.deepEqual(
    run.json().map(({ line }) => line),
    ['Reply one', 'Reply three'],
  );
  assert.match(store.succeed('search', 'two').stderr, /Only the intact turns of s1/);
});

test("a sound handoff, another session's file, and nothing left: no file changes", (t) => {
  const store = built(t);
  const changesNothing = (status: number, message: RegExp, ...flags: string[]) => {
    const before = snapshot(store.file('.'));
    const run = store.handoff(['repair', 's1', ...flags]);
    assert.equal(run.status, status);
    assert.match(run.stdout + run.stderr, message);
    assert.deepEqual(snapshot(store.file('.')), before);
  };
  changesNothing(0, /It is not damaged/);
  store.rewrite('timeline.jsonl', alterReply);
  const other = store.write('other.jsonl', dialogue('Hello').replace('s1', 's2'));
  changesNothing(4, /holds another session/, '--source', other);
  for (const name of FOUR_FILES) store.rewrite(name, () => '');
  changesNothing(1, /Nothing of s1 is left.*handoff remove s1/);
});

test('a handoff of the first release is salvaged', (t) => {
  const store = createStore(t);
  restoreReleased(store.root, ['script']);
  const [{ folder }] = store.succeed('list', '--json').json();
  const before = store.turns('script');
  const timeline = path.join(folder, 'timeline.jsonl');
  fs.writeFileSync(timeline, fs.readFileSync(timeline, 'utf8').replace('{"seq":2,', '{"seq":2,"x":1,'));
  assert.deepEqual(store.succeed('repair', 'script', '--json').json().loss.missing, [[2, 2]]);
  const others = (turns) => turns.filter(({ seq }) => seq !== 2);
  assert.deepEqual(others(store.turns('script')), others(before));
  store.succeed('continue', 'script');
});
