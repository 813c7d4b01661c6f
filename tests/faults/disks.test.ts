import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { contentsOf } from '../support/repository.ts';
import { type Disks, disksOf, PAGE_BYTES, untilItFits } from './disks.ts';
import { createSite, numbered, type Site } from './site.ts';

const TURNS = numbered('A turn of some length. '.repeat(60), 4);

function diskTest(name: string, run: (site: Site, disks: Disks, t: TestContext) => void) {
  test(name, (t) => {
    const site = createSite(t);
    const disks = disksOf(t, site);
    if (disks) run(site, disks, t);
  });
}

diskTest('a first build on a full disk says so, and leaves nothing', (site, disks, t) => {
  untilItFits(t, disks, ['handoff', ...site.buildOf(TURNS)], () => {
    assert.equal(site.handoff(), undefined);
    assert.deepEqual(site.debris(), []);
  });
  assert.deepEqual(site.handoff().live, TURNS);
});

for (const [change, argumentsOf] of Object.entries({
  'a later build': (site: Site) => site.buildOf(TURNS),
  'a rebuild': () => ['build', '--rebuild', 's1'],
  'a rename': () => ['rename', 's1', 'elsewhere'],
})) {
  diskTest(`${change} on a full disk leaves the old revision, byte for byte`, (site, disks, t) => {
    site.succeed('handoff', ...site.buildOf(TURNS.slice(0, 1)));
    const stored = () => contentsOf(path.join(site.root, 'projects'));
    const before = stored();
    untilItFits(t, disks, ['handoff', ...argumentsOf(site)], () => assert.deepEqual(stored(), before));
    assert.equal(site.handoff().revision, 2);
    assert.deepEqual(site.debris(), []);
  });
}

diskTest('a repair on a full disk leaves the damaged files, byte for byte', (site, disks, t) => {
  site.succeed('handoff', ...site.buildOf(TURNS));
  const { folder } = site.handoff();
  fs.truncateSync(path.join(folder, 'timeline.jsonl'), 2000);
  const own = () => Object.entries(contentsOf(folder)).filter(([name]) => !name.startsWith('damaged'));
  const before = own();
  untilItFits(t, disks, ['handoff', 'repair', 's1'], () => assert.deepEqual(own(), before));
  assert.deepEqual(site.handoff().live, TURNS);
  assert.deepEqual(site.debris(), []);
});

diskTest('a full disk can be listed, verified and cleared', (site, disks) => {
  site.succeed('handoff', ...site.buildOf(TURNS));
  for (const args of [['list'], ['verify', 's1'], ['remove', 's1']]) {
    const { status, stderr } = disks.withFreeBytes(0, 'handoff', ...args);
    assert.equal(status, 0, stderr);
  }
  assert.equal(site.handoff(), undefined);
});

diskTest('a review verb on a full disk changes nothing', (site, disks, t) => {
  site.makeChange();
  untilItFits(t, disks, ['handoff-review', 'start', '--as', 'dev'], () => assert.deepEqual(site.debris(), []));
  const recordCount = () => site.succeed('handoff-review', 'verify', '--json').json().records;
  const fail = ['handoff-review', 'fail', '--as', 'rev', '--issue', 'It is wrong. '.repeat(100)];
  untilItFits(t, disks, fail, () => assert.equal(recordCount(), 1));
  assert.equal(recordCount(), 2);
});

diskTest('a job that fills the disk resumes, and does each step once', (site, disks) => {
  const { status, stderr } = disks.withFreeBytes(6 * PAGE_BYTES, ...drillOf(60));
  assert.equal(status, 1);
  assert.match(stderr, /the disk is full/);
  site.succeed('handoff-runtime', 'resume', '--session', 'drill');
  const done = fs.readFileSync(path.join(site.state, 'jobs/drill/work.log'), 'utf8');
  assert.deepEqual(done.trimEnd().split('\n'), numbered('step', 60));
});

diskTest('a read-only store reads in full, and each write names the cause', (site, disks) => {
  site.makeChange();
  site.provide('touch');
  const build = site.buildOf(TURNS);
  site.succeed('handoff', ...build);
  site.succeed('handoff-review', 'start', '--as', 'dev');
  site.succeed('handoff-runtime', ...drillOf(1).slice(1));

  for (const command of [
    ['handoff', ...build],
    ['handoff', 'list'],
    ['handoff', 'show', 's1'],
    ['handoff', 'search', 'turn'],
    ['handoff', 'verify', '--all'],
    ['handoff-review', 'status'],
    ['handoff-review', 'brief'],
    ['handoff-review', 'verify'],
    ['handoff-runtime', 'status', '--session', 'drill'],
  ]) {
    const { status, stdout, stderr } = disks.readOnly(...command);
    assert.ok(status === 0 && stdout !== '', `${command.join(' ')}: ${stderr}`);
  }

  for (const command of [
    ['handoff', ...site.buildOf([...TURNS, 'One more'])],
    ['handoff', 'rename', 's1', 'elsewhere'],
    ['handoff', 'remove', 's1'],
    ['handoff-review', 'pass', '--as', 'rev'],
    ['handoff-runtime', 'job', '--session', 'another', '--steps', '1'],
    ['handoff-runtime', 'run', '--', 'touch', 'ran'],
  ]) {
    const { status, stderr } = disks.readOnly(...command);
    assert.equal(status, 1, `${command.join(' ')}: ${stderr}`);
    assert.match(stderr, /the file system is read-only/);
  }
  assert.ok(!fs.existsSync(path.join(site.cwd, 'ran')), 'A command ran with no decision on record.');
});

const drillOf = (steps: number) => ['handoff-runtime', 'job', '--session', 'drill', '--steps', String(steps)];
