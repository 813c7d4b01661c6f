// Handoffs that release 0.1.0 really wrote, through the executable.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { EDITION } from '../../../tools/handoff/store/edition.ts';
import { loadHandoff } from '../../../tools/index.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { logOf, RELEASED_IDS, restoreReleased } from '../released-store.ts';
import { createStore, snapshot } from '../store.ts';

function openReleased(t) {
  const store = createStore(t);
  restoreReleased(store.root);
  const fileOf = (id: string, name: string) => path.join(store.root, 'projects/shop-api', id, name);
  return {
    ...store,
    fileOf,
    manifest: (id: string) => JSON.parse(fs.readFileSync(fileOf(id, 'manifest.json'), 'utf8')),
    statusOf: (...args: string[]) => store.succeed('build', '--json', ...args).json().status,
  };
}

const withoutSeqs = (value) =>
  JSON.parse(JSON.stringify(value, (key, field) => (/^seq$|Seqs?$/.test(key) ? undefined : field)));

function assertSeqsKept(before, after) {
  const facts = ({ seq, ts, callId, abandoned }) => ({ seq, ts, callId, abandoned });
  const now = new Map(after.map((turn) => [turn.seq, facts(turn)]));
  for (const turn of before) assert.deepEqual(now.get(turn.seq), facts(turn));
}

for (const id of RELEASED_IDS) {
  test(`${id}: the unchanged source upgrades it to what a first build gives, with every seq kept`, (t) => {
    const [store, fresh] = [openReleased(t), createStore(t)];
    const before = store.turns(id);
    assert.equal(store.statusOf('--source', logOf(id)), 'updated');
    assert.equal(store.statusOf('--source', logOf(id)), 'up-to-date');
    assertSeqsKept(before, store.turns(id));
    store.succeed('verify', id);
    assertFitsSchema('manifest', store.manifest(id));
    assert.deepEqual([store.manifest(id).edition, store.manifest(id).revision], [EDITION, 2]);

    fresh.succeed('build', '--source', logOf(id));
    assert.deepEqual(withoutSeqs(store.payload(id)), withoutSeqs(fresh.payload(id)));
    const said = (turns) => turns.map(({ kind, text, abandoned }) => [kind, text, abandoned]);
    assert.deepEqual(said(store.turns(id)), said(fresh.turns(id)));
  });

  test(`${id}: it is upgraded without its source, and read again when that turns up`, (t) => {
    const store = openReleased(t);
    const [before, inMemory] = [store.turns(id), store.payload(id)];
    assert.equal(store.statusOf(id), 'updated');
    assert.equal(store.statusOf(id), 'up-to-date');
    const restated = store.turns(id);
    assertSeqsKept(before, restated);
    assert.deepEqual(withoutSeqs(store.payload(id)), withoutSeqs(inMemory));
    assert.equal(store.manifest(id).restated, true);

    assert.equal(store.statusOf('--source', logOf(id)), 'updated');
    assertSeqsKept(restated, store.turns(id));
    assert.equal(store.manifest(id).restated, undefined);
    store.succeed('verify', id);
  });
}

test('what only reads writes nothing, and gives the results of today', async (t) => {
  const store = openReleased(t);
  const before = snapshot(path.join(store.root, 'projects'));
  const shown = store.succeed('show', 'script');
  assert.equal(shown.stdout, fs.readFileSync(store.fileOf('script', 'HANDOFF.md'), 'utf8'));
  assert.match(shown.stderr, /^An earlier release wrote this brief\. Renew it with: handoff build script\n$/);
  assertFitsSchema('handoff', ...RELEASED_IDS.map(store.payload));
  assert.match(store.handoff(['gate', 'rewind']).stdout, /^FAIL.*npm test/s);
  store.succeed('result', '--task', 'T', '--status', 'complete', '--summary', 'Done', '--from', 'rewind');
  const loaded = await loadHandoff('script', { cwd: store.cwd, env: store.env });
  assert.deepEqual(loaded.payload, store.payload('script'));
  assert.equal(loaded.brief, store.succeed('show', 'script', '--max-bytes', '16000').stdout);
  assert.deepEqual(snapshot(path.join(store.root, 'projects')), before);
});

test('the commands in a script, which the release did not see, count once it is upgraded from its timeline', (t) => {
  const store = openReleased(t);
  const commands = ({ commands }) => commands.map(({ command, exitCode }) => `${command}: ${exitCode}`);
  const expected = ['npm test: 1', 'npm run lint: 0', 'npm test: 0'];
  assert.deepEqual(commands(JSON.parse(fs.readFileSync(store.fileOf('script', 'handoff.json'), 'utf8'))), []);
  assert.deepEqual(commands(store.payload('script')), expected);
  store.succeed('build', 'script');
  assert.deepEqual(commands(store.payload('script')), expected);
  assert.ok(store.manifest('script').timeline.inserted);
  store.succeed('gate', 'script');
});

test('a new title does not pass for an upgrade, and outlives one', (t) => {
  const store = openReleased(t);
  store.succeed('retitle', 'script', 'Tax');
  assert.equal(store.statusOf('script'), 'updated');
  assert.equal(store.payload('script').title, 'Tax');
  assert.equal(store.succeed('show', 'script').stderr, '');
});

test('continue and --rebuild upgrade too, and capture does within its scope', (t) => {
  const store = openReleased(t);
  const captured = (...flags: string[]) => store.succeed('capture', '--json', ...flags).json().built;
  assert.deepEqual(captured(), []);
  store.succeed('continue', 'script');
  store.succeed('build', '--rebuild', 'rewind');
  assert.deepEqual(
    captured('--all').map(({ id, status }) => [id, status]),
    [['background', 'updated']],
  );
  assert.deepEqual(captured('--all'), []);
  for (const id of RELEASED_IDS) assert.equal(store.manifest(id).edition, EDITION);
  store.succeed('verify', '--all');
});

test('where the store cannot be written, continue gives the prompt that an upgrade would', (t) => {
  const store = openReleased(t);
  const locks = store.write(path.join(store.root, 'locks'), 'No lock can be made in a file.');
  const before = snapshot(path.join(store.root, 'projects'));
  const unsaved = store.succeed('continue', 'script');
  assert.match(unsaved.stderr, /The handoff was not saved/);
  assert.deepEqual(snapshot(path.join(store.root, 'projects')), before);
  fs.rmSync(locks);
  assert.equal(unsaved.stdout, store.succeed('continue', 'script').stdout);
});

test('a damaged timeline is refused, and capture goes on past it', (t) => {
  const store = openReleased(t);
  const timeline = store.fileOf('rewind', 'timeline.jsonl');
  fs.writeFileSync(timeline, fs.readFileSync(timeline, 'utf8').replace('Use cents', 'Use euros'));
  const before = snapshot(path.dirname(timeline));
  for (const args of [['rewind'], ['--source', logOf('rewind')]]) {
    const run = store.handoff(['build', ...args]);
    assert.equal(run.status, 1);
    assert.match(run.stderr, /timeline\.jsonl is damaged/);
  }
  const { built, failed } = store.handoff(['capture', '--all', '--json']).json();
  assert.deepEqual([built.length, failed.map(({ id }) => id)], [2, ['rewind']]);
  assert.deepEqual(snapshot(path.dirname(timeline)), before);
});
