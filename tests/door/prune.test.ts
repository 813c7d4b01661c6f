import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { namesUnder } from '../faults/site.ts';
import { createTrack } from '../handoff/relay/track.ts';
import { createDesk, FINDING } from '../review/desk.ts';
import { LONG_AGO, recordsOf, restateLog } from '../runtime/stored-log.ts';
import { createWorkplace, until } from '../runtime/workplace.ts';
import { contentsOf } from '../support/repository.ts';
import { assertFitsSchema } from '../support/schema.ts';

const say = (word: string) => ['run', '--', 'sh', '-c', `: ${word}`];
const prune = (place, ...flags: string[]) => place.run('handoff', ['prune', '--json', ...flags]).json();
const kindsOf = ({ pruned }) => pruned.map(({ kind, count }) => `${count} ${kind}`);

test('reports and prompts go once they are old; handoffs, and what others put there, never', (t) => {
  const { sandbox } = createDesk(t);
  const { root, folder } = sandbox;
  const handoff = (...args: string[]) => sandbox.run('handoff', args, { input: 'user: Add a discount\n' });
  handoff('build', '--source', '-', '--session', 'chat');
  handoff('continue', 'chat', '--to', 'claude-code', '--no-launch');
  handoff('qa', 'report', '--base=HEAD', '--include-working-tree');
  sandbox.write(path.join(root, 'evidence/mine/notes/report.md'), 'Mine');
  sandbox.write(path.join(folder, 'outside/0123456789abcdef/report.md'), 'Mine');
  fs.symlinkSync(path.join(folder, 'outside'), path.join(root, 'evidence/link'));
  assert.deepEqual(prune(sandbox).pruned, []);

  for (const name of namesUnder(folder)) fs.utimesSync(path.join(folder, name), new Date(LONG_AGO), new Date(LONG_AGO));
  const before = contentsOf(folder);
  const planned = prune(sandbox, '--dry-run');
  assert.deepEqual([kindsOf(planned), contentsOf(folder)], [['1 evidence', '1 prompts'], before]);
  assert.deepEqual(prune(sandbox).pruned, planned.pruned);
  const stays = ([name]) => !planned.pruned.some((one) => path.join(folder, name).startsWith(one.path));
  const files = (contents) => Object.entries(contents).filter(([name]) => path.extname(name) !== '');
  assert.deepEqual(files(contentsOf(folder)), files(before).filter(stays));
});

test("an ended review loses its snapshots, and still reads and verifies. An active one's stay", (t) => {
  const { sandbox, developer, fail, folderOf, append } = createDesk(t);
  const { id } = developer('start');
  fail(FINDING);
  developer('close');
  const { id: active } = developer('start', '--new');
  const ledger = () => ['events.jsonl', 'head.json'].map((name) => fs.readFileSync(path.join(folderOf(id), name)));
  const before = ledger();
  assert.deepEqual(prune(sandbox).pruned, []);
  assert.deepEqual(kindsOf(prune(sandbox, '--older-than', '0s')), ['1 snapshots']);
  assert.deepEqual([ledger(), namesUnder(path.join(folderOf(id), 'objects'))], [before, []]);

  append('cart.js', '// More.\n');
  assert.match(developer('verify', id).warnings[0], /were pruned/);
  assert.deepEqual(developer('verify', active).warnings, []);
  for (const verb of ['status', 'brief', 'evidence', 'export']) developer(verb, id);
  developer.refused(4, /deleted by "handoff prune"/, 'reopen', id);
});

test('old records go, and the rest keep their numbers and verify', (t) => {
  const place = createWorkplace(t);
  for (const word of ['one', 'two', 'three']) place.runtime(say(word));
  // The second run began long ago, and has only just ended.
  restateLog(place, ({ seq }) => (seq <= 3 ? { time: LONG_AGO } : {}));
  assert.deepEqual(kindsOf(prune(place, '--dry-run')), ['2 log']);
  assert.deepEqual(kindsOf(prune(place)), ['2 log']);
  assert.deepEqual(prune(place).pruned, []);
  const records = recordsOf(place);
  assert.deepEqual(
    records.map(({ seq }) => seq),
    [3, 4, 5, 6, 7],
  );
  assertFitsSchema('runtime-record', records.at(-1));
  assert.match(place.runtime(['log']).stdout, /exit 0 .*two'\n.*exit 0 .*three'\n.*PRUNED.*\n5 records verified/);

  const file = path.join(place.state, 'log/records.jsonl');
  const damaged = place.read(place.write(file, place.read(file).replace(': three', ': eerht')));
  const refused = place.run('handoff', ['prune', '--older-than', '0s']);
  assert.deepEqual([refused.status, /runtime repair/.test(refused.stderr), place.read(file)], [1, true, damaged]);
  assert.deepEqual(place.runtime(['repair', '--json']).json().repaired[0].missing, [[5, 5]]);
});

test('a run that outlasts the pruning of its decision ends on record', async (t) => {
  const place = createWorkplace(t);
  const slow = place.startRuntime(['run', '--', 'sh', '-c', ': > begun; until test -e go; do sleep 0.05; done']);
  await until(() => place.exists('begun'));
  prune(place, '--older-than', '0s');
  place.write('go', '');
  assert.equal((await slow.ended).status, 0);
  assert.match(place.runtime(['log', '--last=1']).stdout, /exit 0 .*its decision, record 1, is gone/);
});

test('an empty store is not created, and a bad age is refused', (t) => {
  const place = createWorkplace(t);
  const before = namesUnder(place.folder);
  assert.deepEqual([prune(place).pruned, namesUnder(place.folder)], [[], before]);
  for (const age of ['90', '-1d', 'soon', '']) assert.equal(prune(place, `--older-than=${age}`).code, 'usage');
});

test('a finished relay stays, however old', (t) => {
  const track = createTrack(t, { say: 'Done.' });
  assert.equal(track.relay('one').status, 0);
  const before = track.status();
  prune(track, '--older-than', '0s');
  assert.deepEqual([before.status, track.status()], ['finished', before]);
});
