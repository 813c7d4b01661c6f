import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { runInProcess } from '../support/in-process.ts';
import { fixture } from '../support/sandbox.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { BRANCH, createTeam, idsOf, outcomesOf } from './team.ts';

test('three homes come to hold the same, each writes its own folder, and only changes move', async (t) => {
  const { laptop, desktop, colleague, onRemote, remote } = createTeam(t);
  await laptop.build('s1', ['Fix the cart']);
  await laptop.build('private', ['Plan my move'], 'diary');
  await desktop.build('s2', ['Add tax']);
  const first = await runInProcess(laptop, laptop.syncWords);
  assert.equal(first.stderr, `Sending 1 handoff of shop to ${remote}.\n`);
  assert.equal(first.stdout, `Sent 1 handoff to ${remote}:\n  handoff  shop  s1  Fix the cart\n`);
  const { machine, sent, received } = await desktop.sync();
  assert.deepEqual([idsOf(sent), received[0].from], [['s2'], 'laptop <laptop@example.com>']);
  const written = onRemote('diff-tree', '-r', '--name-only', `${BRANCH}~`, BRANCH).split('\n');
  assert.deepEqual([...new Set(written.map((file) => file.split('/')[1]))], [machine]);
  assert.doesNotMatch(onRemote('ls-tree', '-r', BRANCH), /private|diary/);

  await laptop.build('s1', ['Fix the cart', 'Fixed']);
  assert.deepEqual(idsOf((await laptop.sync()).sent), ['s1']);
  assert.deepEqual(outcomesOf(await desktop.sync()), ['fast-forwarded s1']);
  assert.deepEqual(outcomesOf(await colleague.sync()), ['new s1', 'new s2']);
  assert.deepEqual(colleague.handoffs(), { s1: ['Fix the cart', 'Fixed'], s2: ['Add tax'] });
  assert.deepEqual(desktop.handoffs(), colleague.handoffs());
  assert.match((await colleague.expect(0, 'continue', 's1')).prompt, /laptop <laptop@example.com>/);

  const tip = onRemote('rev-parse', BRANCH);
  for (const member of [laptop, desktop, colleague]) {
    assert.equal((await runInProcess(member, member.syncWords)).stdout, `Up to date with ${remote}.\n`);
  }
  assert.equal(onRemote('rev-parse', BRANCH), tip);
  assertFitsSchema('sync-machine', JSON.parse(onRemote('show', `${BRANCH}:machines/${machine}/machine.json`)));
  const folder = fs.readdirSync(path.join(laptop.root, 'sync')).find((name) => /^\w{16}$/.test(name));
  assertFitsSchema('sync-state', JSON.parse(fs.readFileSync(`${laptop.root}/sync/${folder}/state.json`, 'utf8')));
});

test('nothing goes until the user has named both the remote and the project', async (t) => {
  const { laptop, desktop, host, remote, onRemote } = createTeam(t);
  await laptop.build('s1', ['Fix the cart']);
  assert.match((await laptop.expect(2, 'sync', '--project', 'shop')).message, /No remote is named/);
  assert.match((await laptop.expect(1, 'sync', 'origin')).message, /"origin" is not looked up/);
  assert.deepEqual((await laptop.expect(0, 'sync', remote)).sent, []);
  assert.deepEqual(idsOf((await laptop.sync(0, '--dry-run')).sent), ['s1']);
  assert.match((await laptop.expect(0, 'sync', remote, '--project', 'shpo')).warnings[0], /shpo has no handoff/);
  const planted = laptop.write('handoff.config.json', JSON.stringify({ sync: { remote, projects: ['shop'] } }));
  assert.match((await laptop.expect(2, 'sync')).message, /"sync" cannot come from a project's files/);
  fs.rmSync(planted);
  assert.equal(onRemote('for-each-ref'), '');

  await laptop.expect(0, 'config', 'set', 'sync.remote', remote);
  await laptop.expect(0, 'config', 'set', 'sync.projects', '["shop"]');
  host.git(['init', '--quiet', '--bare', 'other.git']);
  assert.deepEqual((await laptop.expect(0, 'sync', path.join(host.cwd, 'other.git'))).sent, []);
  assert.deepEqual(idsOf((await laptop.expect(0, 'sync')).sent), ['s1']);

  assert.deepEqual((await desktop.expect(0, 'sync', remote, '--project', 'tax')).otherProjects, ['shop']);
  assert.deepEqual(outcomesOf(await desktop.sync(0, '--dry-run')), ['new s1']);
  assert.deepEqual(desktop.handoffs(), {});
  assert.deepEqual(outcomesOf(await desktop.expect(0, 'sync', remote)), ['new s1']);
});

test('a history that diverges is kept beside ours, and one that was removed stays out', async (t) => {
  const { laptop, desktop } = createTeam(t);
  await laptop.build('s1', ['Fix the cart', 'One way']);
  await laptop.build('s2', ['Add tax']);
  await desktop.build('s1', ['Fix the cart', 'Another way']);
  await laptop.sync();
  assert.deepEqual(outcomesOf(await desktop.sync()), ['diverged from-laptop.s1', 'new s2']);
  await desktop.expect(0, 'remove', 's2');
  await laptop.build('s1', ['Fix the cart', 'One way', 'Go on']);
  await laptop.build('s2', ['Add tax', 'Added']);
  assert.deepEqual(outcomesOf(await laptop.sync()), ['diverged from-desktop.s1']);
  assert.deepEqual(outcomesOf(await desktop.sync()), ['fast-forwarded from-laptop.s1', 'removed s2']);

  await laptop.expect(0, 'remove', 's2');
  for (const member of [laptop, desktop]) {
    fs.rmSync(path.join(member.root, 'sync'), { recursive: true });
    await member.sync();
    assert.deepEqual(Object.values(member.handoffs()).sort(), [
      ['Fix the cart', 'Another way'],
      ['Fix the cart', 'One way', 'Go on'],
    ]);
  }
});

test('what is damaged, or not yet under a new pattern, is held back until it is mended', async (t) => {
  const { laptop, desktop, onRemote } = createTeam(t);
  await laptop.build('s1', ['My badge is 123456']);
  laptop.configure({ redaction: { patterns: ['[0-9]{6}'] } });
  await laptop.build('s2', ['Add tax']);
  await laptop.build('s3', ['Round cents']);
  fs.appendFileSync(path.join(laptop.root, 'projects/shop/s2/HANDOFF.md'), 'x');
  const { sent, withheld } = await laptop.sync(1);
  assert.deepEqual([idsOf(sent), idsOf(withheld)], [['s3'], ['s1', 's2']]);
  assert.match(withheld.map(({ message }) => message).join(), /handoff repair s2.*handoff build --rebuild s1/);

  await laptop.expect(0, 'build', '--rebuild', 's1');
  await laptop.expect(0, 'repair', 's2');
  assert.deepEqual(idsOf((await laptop.sync()).sent), ['s1', 's2']);
  assert.doesNotMatch(onRemote('log', '--patch', BRANCH), /badge is 123456/);
  assert.deepEqual(outcomesOf(await desktop.sync()), ['new s1', 'new s2', 'new s3']);
});

for (const damaged of [/^HEAD$/, /^objects\/..\//, /^refs\/fetched\//]) {
  test(`a mirror with damage to ${damaged.source} is dropped, and the next sync catches up`, async (t) => {
    const { laptop, desktop } = createTeam(t);
    await laptop.build('s1', ['Fix the cart']);
    await laptop.sync();
    const folder = path.join(laptop.root, 'sync');
    for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
      const file = path.join(folder, name);
      if (!damaged.test(name.split('/.git/')[1] ?? '') || !fs.statSync(file).isFile()) continue;
      fs.rmSync(file);
      fs.writeFileSync(file, 'x');
    }
    await laptop.build('s2', ['Add tax']);

    const failure = await runInProcess(laptop, laptop.syncWords);
    await laptop.sync();

    assert.match(failure.stderr, /mirror of the remote was damaged.*run the same sync again/);
    assert.deepEqual(outcomesOf(await desktop.sync()), ['new s1', 'new s2']);
  });
}

test('a timeline that its sender has rewritten does not replace the one that came before', async (t) => {
  const { laptop, desktop } = createTeam(t);
  await laptop.build('s1', ['My badge is 123456']);
  await laptop.sync();
  await desktop.sync();
  laptop.configure({ redaction: { patterns: ['[0-9]{6}'] } });
  await laptop.expect(0, 'build', '--rebuild', 's1');
  assert.deepEqual((await laptop.sync()).received, []);
  assert.deepEqual(outcomesOf(await desktop.sync()), ['diverged from-laptop.s1']);
  assert.deepEqual(desktop.handoffs()['from-laptop.s1'], ['My badge is [REDACTED:custom]']);
});

test('names that are no folder names, and the handoffs of a release, travel', async (t) => {
  const { laptop, desktop, remote } = createTeam(t);
  fs.cpSync(fixture('released/0.1.0/store/projects'), path.join(laptop.root, 'projects'), { recursive: true });
  await laptop.build('a "b" é', ['Fix the cart'], '../Café: *');
  const projects = (await laptop.expect(0, 'list')).flatMap(({ project }) => ['--project', project]);
  assert.equal((await laptop.expect(0, 'sync', remote, ...projects)).sent.length, 3);
  await desktop.expect(0, 'sync', `file://${remote}`, ...projects);
  assert.deepEqual(desktop.handoffs(), laptop.handoffs());
});
