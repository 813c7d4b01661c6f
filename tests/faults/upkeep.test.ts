// The verbs that write a ledger anew, or delete: repair, redact and prune.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { PROMPTS_FOLDER } from '../../tools/handoff/store/layout.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { EVIDENCE_FOLDER } from '../../tools/qa/report/save.ts';
import { readHistory } from '../../tools/runtime/log/history.ts';
import { repairRuntime } from '../../tools/runtime/upkeep/repair.ts';
import { LONG_AGO, restateLog } from '../runtime/stored-log.ts';
import { contentsOf } from '../support/repository.ts';
import { fixture } from '../support/sandbox.ts';
import { disksOf } from './disks.ts';
import { createKiller } from './killer.ts';
import { FLIPS, seededChoice } from './seeded-choice.ts';
import { createSite, namesUnder, type Site } from './site.ts';

const RECORDED = ['decision', 'process', 'outcome', 'authorization'];

/** A log and two jobs, in which a password is in clear. */
function restoreState(site: Site) {
  fs.rmSync(site.state, { recursive: true, force: true });
  fs.cpSync(fixture('unredacted/state'), site.state, { recursive: true });
}

/** Asserts that all of it verifies. */
function recordsIn(site: Site) {
  const { records, faults } = readHistory(findHome(site.surroundings));
  assert.deepEqual(faults, []);
  return records.filter(({ type }) => RECORDED.includes(type));
}

const placesOf = (records) => records.map(({ session, seq, time }) => `${session} ${seq} ${time}`);

test('a killed redaction leaves every record, verifiable', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  while (killer.hasKillsLeft()) {
    restoreState(site);
    const before = placesOf(recordsIn(site));
    killer.attempt('handoff-runtime', ['redact']);
    assert.deepEqual(placesOf(recordsIn(site)), before);
    site.succeed('handoff-runtime', 'redact');
    assert.doesNotMatch(JSON.stringify(recordsIn(site)), /hunter2/);
  }
  killer.sayWhereKillsLanded();
});

test('a killed repair is finished by the next, and the originals are kept', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  while (killer.hasKillsLeft()) {
    restoreState(site);
    const before = placesOf(recordsIn(site));
    site.write(path.join(site.state, 'log/head.json'), 'Damaged');
    site.write(path.join(site.state, 'checkpoints/done.json'), 'Damaged');
    killer.attempt('handoff-runtime', ['repair']);
    site.succeed('handoff-runtime', 'repair');
    assert.deepEqual(placesOf(recordsIn(site)), before);
    assert.equal(site.succeed('handoff-runtime', 'log').stdout.match(/REPAIRED/g).length, 2);
    const kept = namesUnder(site.state).filter((name) => /damaged\/\d.*(?:head|done)\.json$/.test(name));
    assert.deepEqual(new Set(kept.map((name) => path.basename(name))), new Set(['head.json', 'done.json']));
  }
  killer.sayWhereKillsLanded();
});

test('a killed prune leaves a log that takes the next run, and a review that verifies', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  site.makeChange();
  while (killer.hasKillsLeft()) {
    site.succeed('handoff-review', 'start', '--as', 'dev');
    site.succeed('handoff-review', 'close', '--as', 'dev');
    site.succeed('handoff-runtime', 'run', '--', 'git', 'status');
    killer.attempt('handoff', ['prune', '--older-than', '0s']);
    recordsIn(site);
    site.succeed('handoff-review', 'verify', '--all');
  }
  site.succeed('handoff-runtime', 'run', '--', 'git', 'status');
  site.succeed('handoff', 'prune', '--older-than', '0s');
  assert.deepEqual([recordsIn(site), namesUnder(site.root).filter((name) => name.endsWith('.pack'))], [[], []]);
  killer.sayWhereKillsLanded();
});

test('a killed prune leaves each saved report and prompt whole or gone', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  const tops = [EVIDENCE_FOLDER, PROMPTS_FOLDER].map((name) => path.join(site.root, name));
  const folders = tops.map((top) => path.join(top, 'shop/0123456789ab'));
  const names = ['first.md', 'second.md', 'third.md'];
  while (killer.hasKillsLeft()) {
    for (const file of folders.flatMap((folder) => names.map((name) => path.join(folder, name))))
      fs.utimesSync(site.write(file, 'Text'), 1, 1);
    killer.attempt('handoff', ['prune']);
    for (const folder of folders.filter((one) => fs.existsSync(one))) assert.deepEqual(namesUnder(folder), names);
  }
  site.succeed('handoff', 'prune');
  assert.deepEqual(
    tops.flatMap(namesUnder).filter((name) => name.endsWith('.md')),
    [],
  );
  killer.sayWhereKillsLanded();
});

test('runs and readers beside a prune and a redaction lose nothing, and see no damage', async (t) => {
  const site = createSite(t);
  restoreState(site);
  restateLog(site, () => ({ time: LONG_AGO }));
  const commands = [
    ['handoff', 'prune'],
    ['handoff-runtime', 'redact'],
    ...[1, 2, 3].flatMap(() => [
      ['handoff-runtime', 'run', '--', 'node', '-e', '0'],
      ['handoff-runtime', 'log'],
    ]),
  ];
  for (const { status, stderr } of await Promise.all(commands.map(([bin, ...args]) => site.start(bin, args).ended))) {
    assert.equal(status, 0, stderr);
  }
  assert.equal(recordsIn(site).filter(({ session }) => !session).length, 6);
});

test('after a flipped bit anywhere, a repair leaves no changed record unmarked', (t) => {
  const site = createSite(t);
  const below = seededChoice(t.name);
  restoreState(site);
  const withoutHash = ({ hash, ...record }) => JSON.stringify(record);
  const written = new Set(recordsIn(site).map(withoutHash));
  for (const name of namesUnder(site.state).filter((one) => path.extname(one) !== '')) {
    for (let flip = 0; flip < FLIPS * 5; flip++) {
      restoreState(site);
      const bytes = fs.readFileSync(path.join(site.state, name));
      const offset = below(bytes.length);
      bytes[offset] ^= 1 << below(8);
      fs.writeFileSync(path.join(site.state, name), bytes);
      const { repaired, faults } = repairRuntime(findHome(site.surroundings), undefined);
      assert.deepEqual([repaired.length, faults], [1, []], `${name}, byte ${offset}`);
      const changed = recordsIn(site).filter((record) => !record.unproven && !written.has(withoutHash(record)));
      assert.deepEqual(changed, [], `${name}, byte ${offset}`);
    }
  }
});

test('on a full disk each says so, and changes no ledger', (t) => {
  const site = createSite(t);
  const disks = disksOf(t, site);
  if (!disks) return;
  restoreState(site);
  const failsCleanly = (...command: string[]) => {
    const stored = () => Object.entries(contentsOf(site.state)).filter(([name]) => path.extname(name) !== '');
    const before = stored();
    const { status, stderr } = disks.withFreeBytes(0, ...command);
    assert.deepEqual([status, /the disk is full/.test(stderr), stored()], [1, true, before]);
  };
  failsCleanly('handoff-runtime', 'redact');
  failsCleanly('handoff', 'prune', '--older-than', '0s');
  site.write(path.join(site.state, 'log/head.json'), '');
  failsCleanly('handoff-runtime', 'repair');
});
