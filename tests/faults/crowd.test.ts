import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { locateHandoff } from '../../tools/handoff/store/locate.ts';
import { verifyFolder } from '../../tools/handoff/store/verify.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { locateReview } from '../../tools/review/store/locate.ts';
import { readReview } from '../../tools/review/store/read.ts';
import { readLog } from '../../tools/runtime/log/log.ts';
import { createSite, numbered, type Site } from './site.ts';

const WRITERS = 20;

/** Starts all at once, and calls `read` without pause until each has succeeded. Returns what they printed. */
async function crowd(site: Site, executable: string, commands: string[][], read: () => void) {
  const writers = commands.map((args) => site.start(executable, args));
  const ended = Promise.all(writers.map((writer) => writer.ended));
  try {
    while (writers.some(({ child }) => child.exitCode === null && child.signalCode === null)) {
      read();
      await nextTurn();
    }
  } finally {
    await ended;
  }
  const runs = await ended;
  for (const { status, stderr } of runs) assert.equal(status, 0, stderr);
  assert.deepEqual(site.debris(), []);
  return runs.map(({ stdout }) => stdout);
}

test('of twenty identical builds, one creates the handoff and the others find it up-to-date', async (t) => {
  const site = createSite(t);
  const build = site.buildOf(numbered('Turn', 200));
  const printed = await crowd(site, 'handoff', Array(WRITERS).fill(build), site.handoff);
  const statuses = printed.map((output) => output.split(' ')[0]).sort();
  assert.deepEqual(statuses, ['created', ...Array(WRITERS - 1).fill('up-to-date')]);
  assert.equal(site.handoff().revision, 1);
});

test('twenty builds, rebuilds and renames of one handoff all count, and a reader never sees a fault', async (t) => {
  const site = createSite(t);
  const home = findHome(site.surroundings);
  site.succeed('handoff', ...site.buildOf(['The goal']));
  const replies = numbered('Reply', WRITERS / 2);
  const builds = replies.map((reply) => site.buildOf(['The goal', reply], `${reply}.jsonl`));
  const others = replies.map((reply, index) => (index % 3 ? ['rename', 's1', reply] : ['build', '--rebuild', 's1']));

  let latest = 1;
  await crowd(site, 'handoff', [...builds, ...others], () => {
    const verification = verifyFolder(locateHandoff(home, 's1'));
    assert.ok(verification.ok && verification.revision >= latest, JSON.stringify(verification));
    latest = verification.revision;
  });
  const { revision, stored } = site.handoff();
  assert.equal(revision, 1 + WRITERS);
  assert.deepEqual(stored.map(({ text }) => text).sort(), ['The goal', ...replies].sort());
});

test('a reader follows a handoff that was renamed after it was found, and tells removal from damage', (t) => {
  const site = createSite(t);
  site.succeed('handoff', ...site.buildOf(['The goal']));
  const found = locateHandoff(findHome(site.surroundings), 's1');
  site.succeed('handoff', ...site.buildOf(['Another goal'], 'other.jsonl'), '--project', 'another');
  site.succeed('handoff', 'rename', 'default/s1', 'renamed');
  assert.equal(verifyFolder(found).revision, 2);
  assert.ok(!fs.existsSync(found.folder));
  site.succeed('handoff', 'remove', 'renamed/s1');
  assert.throws(() => verifyFolder(found), { code: 'not_found' });
});

test('twenty notes on one review are all kept', async (t) => {
  const site = createSite(t);
  site.makeChange();
  site.succeed('handoff-review', 'start', '--as', 'dev');
  const folder = locateReview(findHome(site.surroundings), undefined);
  const notes = numbered('Note', WRITERS);
  const commands = notes.map((note) => ['note', '--as', 'dev', '--scope', 'evidence', note]);
  await crowd(site, 'handoff-review', commands, () => readReview(folder));
  const kept = readReview(folder).review.notes.map(({ text }) => text);
  assert.deepEqual(kept.sort(), notes.sort());
});

test('twenty guarded commands each have their decision and outcome in the log', async (t) => {
  const site = createSite(t);
  const home = findHome(site.surroundings);
  site.makeChange();
  site.provide('touch');
  const commands = numbered('file', WRITERS).map((file) => ['run', '--', 'touch', file]);
  await crowd(site, 'handoff-runtime', commands, () => readLog(home));
  const types = readLog(home).map(({ type }) => type);
  assert.deepEqual(types.sort(), [...Array(WRITERS).fill('decision'), ...Array(WRITERS).fill('outcome')]);
});
