import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { eventsThatStand } from '../../tools/review/repair/replay.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { createDesk, FINDING } from './desk.ts';

function started(t, ...flags: string[]) {
  const desk = createDesk(t);
  const { id } = desk.developer('start', ...flags);
  const file = (name: string) => path.join(desk.folderOf(id), name);
  const read = (name: string) => fs.readFileSync(file(name), 'utf8');
  const rewrite = (name: string, change: (text: string) => string) => fs.writeFileSync(file(name), change(read(name)));
  return {
    ...desk,
    id,
    file,
    read,
    rewrite,
    truncate: () => rewrite('events.jsonl', (text) => text.slice(0, -100)),
    text: (...args: string[]) => desk.sandbox.run('handoff', args, { env: { HANDOFF_AGENT_ID: 'rev' } }),
    repair() {
      const result = desk.developer('repair', id);
      desk.developer('verify', id);
      for (const line of read('events.jsonl').trim().split('\n')) assertFitsSchema('review-event', JSON.parse(line));
      return result;
    },
  };
}

test('a truncated ledger goes back to its last whole event, says so for good, and goes on', (t) => {
  const { id, developer, reviewer, fail, truncate, read, repair, text } = started(t);
  fail(FINDING);
  truncate();
  const damaged = read('events.jsonl');
  for (const line of ['review status', 'review verify', 'review list', 'doctor']) {
    const { stdout, stderr } = text(...line.split(' '));
    assert.match(stdout + stderr, new RegExp(`To mend it, run: handoff review repair ${id}$`, 'm'), line);
  }

  const { review, keptIn } = repair();
  assert.equal(review.status, 'awaiting_qa');
  assert.equal(fs.readFileSync(path.join(keptIn, 'events.jsonl'), 'utf8'), damaged);
  assert.equal(repair().outcome, 'unchanged');
  reviewer('pass');
  developer('complete');
  for (const verb of ['status', 'export']) {
    assert.match(
      text('review', verb).stdout,
      /1 event is lost; before the damage it stood at needs_revision in round 1/,
    );
  }
});

for (const name of ['events.jsonl', 'head.json']) {
  test(`an emptied ${name} blocks nothing in its repository`, (t) => {
    const { id, developer, reviewer, rewrite, text } = started(t);
    rewrite(name, () => '');
    reviewer.refused(4, /No review is awaiting/, 'next');
    const fresh = developer('start').id;
    assert.notEqual(fresh, id);
    for (const verb of ['next', 'status']) {
      const { status, stdout, stderr } = text('review', verb);
      assert.deepEqual([status, stdout.split(' ')[0]], [0, fresh]);
      assert.match(stderr, new RegExp(`handoff review repair ${id}`));
    }
    assert.equal(developer('close', id).link, 'closed');
    assert.equal(text('review', 'status').stderr, '');
    developer('verify', '--all');
  });
}

test('a review whose start is lost is set aside, with all its files', (t) => {
  const { developer, truncate, read } = started(t);
  truncate();
  const damaged = read('events.jsonl');
  const { outcome, keptIn } = developer('repair');
  assert.equal(outcome, 'set-aside');
  assert.deepEqual(fs.readdirSync(keptIn).sort(), ['events.jsonl', 'head.json', 'objects']);
  assert.equal(fs.readFileSync(path.join(keptIn, 'events.jsonl'), 'utf8'), damaged);
  assert.deepEqual(developer('list'), []);
});

test('a damaged head costs no event, and leaves the end in doubt only where it is illegible', (t) => {
  const { fail, rewrite, file, repair } = started(t);
  fail(FINDING);
  const facts = ({ repair, review }) => [repair.lostEvents, repair.isEndUnknown, review.findings.length];
  rewrite('head.json', (text) => text.replace('needs_revision', 'completed'));
  assert.deepEqual(facts(repair()), [0, false, 1]);
  fs.rmSync(file('head.json'));
  assert.deepEqual(facts(repair()), [0, true, 1]);
});

test('a closed review does not come back with the loss of its closing', (t) => {
  const { developer, truncate, repair } = started(t);
  developer('close');
  truncate();
  assert.equal(repair().review.link, 'closed');
  developer('reopen');
});

test('a damaged snapshot ends the review, and its findings still read', (t) => {
  const { id, developer, fail, file, repair, append } = started(t);
  const [finding] = fail(FINDING);
  fs.writeFileSync(file(`objects/pack/${fs.readdirSync(file('objects/pack'))[0]}`), 'damaged');
  append('cart.js', '// more\n');
  developer.refused(5, /handoff review repair/, 'revision', '--resolve', finding);
  assert.deepEqual(repair().repair.lostSnapshots, [1]);
  assert.equal(developer('export', id).findings.length, 1);
  developer.refused(4, /damage has ended it/, 'reopen');
});

test('damaged secret commands end the review', (t) => {
  const { id, sandbox, developer, repair } = started(t, '--check', `test -n ghp_${'a1B2'.repeat(9)}`);
  fs.writeFileSync(path.join(sandbox.home, `.config/handoff-kit/review-commands/${id}.json`), '');
  developer.refused(5, /handoff review repair/, 'verify');
  assert.equal(repair().review.link, 'closed');
});

// A dash is a lost event.
for (const [history, lastRound, standing] of [
  ['started - failed revised:2 passed', 2, 'started failed revised passed'],
  ['started - - failed', 1, 'started failed'],
  ['started - - failed revised:2', 2, 'started failed revised'],
  ['started - revised:2 passed', 2, 'started'],
  ['started failed - passed', 2, 'started failed'],
  ['started - - passed', 2, 'started'],
  ['started - - passed', undefined, 'started'],
  ['started passed - - completed', 2, 'started passed'],
  ['started - completed repaired', 1, 'started repaired'],
  ['- failed', 1, ''],
] as const) {
  test(`of "${history}", ending in round ${lastRound}, what stands is "${standing}"`, () => {
    const intact = history.split(' ').flatMap((word, index) => {
      const [type, round = 1] = word.split(':');
      const submission = { round: Number(round), resolutions: [] };
      return type === '-' ? [] : { seq: index + 1, type, submission, findings: [], reopened: [] };
    });
    assert.equal(
      eventsThatStand(intact, lastRound)
        .map(({ type }) => type)
        .join(' '),
      standing,
    );
  });
}
