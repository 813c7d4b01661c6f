// A remote that is busy, out of reach, or has been tampered with.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { forge } from '../handoff/exchange/parcels.ts';
import { contentsOf } from '../support/repository.ts';
import { findSystemProgram } from '../support/sandbox.ts';
import { BRANCH, createTeam, entryIn, idsOf, outcomesOf } from './team.ts';

const script = (file: string, text: string) => fs.writeFileSync(file, `#!/bin/sh\n${text}\n`, { mode: 0o755 });

test('three homes, and two processes in one of them, sync at once', async (t) => {
  const { laptop, desktop, colleague, onRemote } = createTeam(t);
  const members = [laptop, desktop, colleague];
  for (const [index, member] of members.entries()) await member.build(`s${index}`, [`Task ${index}`]);
  const runs = await Promise.all([...members, laptop].map(({ start, syncWords }) => start('handoff', syncWords).ended));
  for (const { status, stdout, stderr } of runs) assert.equal(status, 0, stdout + stderr);
  for (const member of members) {
    assert.deepEqual((await member.sync()).warnings, []);
    assert.deepEqual(member.handoffs(), { s0: ['Task 0'], s1: ['Task 1'], s2: ['Task 2'] });
  }
  assert.equal(onRemote('rev-list', '--count', BRANCH), '3');
});

test('one that loses the race takes in what has won, and pushes again', async (t) => {
  const { laptop, desktop, remote, onRemote } = createTeam(t);
  await desktop.build('quick', ['Add tax']);
  await desktop.sync();
  onRemote('branch', '--move', BRANCH, 'held');
  const winning = `git update-ref refs/heads/${BRANCH} held`;
  script(path.join(remote, 'hooks/pre-receive'), `unset GIT_QUARANTINE_PATH; ${winning}`);
  await laptop.build('slow', ['Fix the cart']);
  const report = await laptop.sync();
  assert.deepEqual([outcomesOf(report), idsOf(report.sent)], [['new quick'], ['slow']]);
  assert.equal(onRemote('rev-list', '--count', BRANCH), '2');
});

test('offline, or refused by the remote, nothing is lost and the next sync catches up', async (t) => {
  const { laptop, desktop, remote } = createTeam(t);
  await desktop.build('s2', ['Add tax']);
  await desktop.sync();
  await laptop.build('s1', ['Fix the cart']);
  const before = contentsOf(path.join(laptop.root, 'projects'));
  fs.renameSync(remote, `${remote}.away`);
  assert.match((await laptop.sync(1)).message, /no repository at .*nothing was exchanged/);
  assert.match((await laptop.expect(1, 'sync', `file://${remote}`, '--project', 'shop')).message, /^Cannot fetch/);
  assert.deepEqual(contentsOf(path.join(laptop.root, 'projects')), before);
  fs.renameSync(`${remote}.away`, remote);

  const hook = path.join(remote, 'hooks/pre-receive');
  script(hook, 'echo "You may only read" >&2; exit 1');
  const readOnly = await laptop.sync(1);
  assert.deepEqual([outcomesOf(readOnly), readOnly.sent], [['new s2'], []]);
  assert.match(readOnly.pushFailure, /You may only read/);
  fs.rmSync(hook);
  assert.deepEqual(idsOf((await laptop.sync()).sent), ['s1']);
  assert.deepEqual(outcomesOf(await desktop.sync()), ['new s1']);
});

test("a password in the remote's address is neither shown nor stored", async (t) => {
  const { laptop, desktop, remote } = createTeam(t);
  const address = 'https://dev:correct-horse@git.invalid/handoffs.git';
  await laptop.build('s1', ['Fix the cart']);
  await laptop.sync();
  // Git rewrites the address, so no host is looked up.
  desktop.git(['config', '--global', `url.${remote}.insteadOf`, address]);
  const report = await desktop.expect(0, 'sync', address);
  assert.deepEqual([report.remote, outcomesOf(report)], ['https://git.invalid/handoffs.git', ['new s1']]);
  assert.doesNotMatch(JSON.stringify(contentsOf(desktop.root)), /correct-horse/);
});

test('what was tampered with is refused and named, the rest comes in, and its sender mends it', async (t) => {
  const { laptop, desktop, colleague, tamper } = createTeam(t);
  const ids = ['deleted', 'edited', 'linked', 'misfiled', 'newer', 'sound'];
  for (const id of ids) await laptop.build(id, [`About ${id}`]);
  const { machine } = await laptop.sync();
  await desktop.sync();
  tamper((top) => {
    const file = (id: string, name = '') => path.join(entryIn(top, machine, id), name);
    fs.rmSync(file('deleted'), { recursive: true });
    const timeline = file('edited', 'timeline.jsonl');
    fs.writeFileSync(timeline, fs.readFileSync(timeline, 'utf8').replace('About', 'Abort'));
    fs.rmSync(file('linked', 'HANDOFF.md'));
    fs.symlinkSync(path.join(colleague.home, '.gitconfig'), file('linked', 'HANDOFF.md'));
    forge(file('misfiled'), { manifest: (manifest) => Object.assign(manifest, { project: 'diary' }) });
    forge(file('newer'), { manifest: (manifest) => Object.assign(manifest, { version: 2 }) });
    fs.mkdirSync(path.join(top, 'machines/:(glob)*/projects/shop/handoffs/x'), { recursive: true });
    fs.writeFileSync(path.join(top, 'machines/:(glob)*/projects/shop/handoffs/x/manifest.json'), '{}');
    fs.writeFileSync(path.join(top, 'machines', machine, 'machine.json'), '{"name": "lap\\u001b[2J\\ntop"}');
  });

  const report = await colleague.sync(1);
  assert.deepEqual(
    report.refused.map(({ id, code }) => `${id} ${code}`),
    ['edited corrupt', 'linked corrupt', 'misfiled corrupt', 'newer newer_version'],
  );
  assert.match(report.refused[0].message, new RegExp(`^machines/${machine}/.*/edited/timeline.jsonl is damaged`));
  assert.match(report.received[0].from, /^lap[ -~]*top$/);
  assert.deepEqual(Object.keys(colleague.handoffs()), ['sound']);
  assert.equal((await colleague.sync(1)).refused.length, 4);
  await desktop.sync(1);
  assert.deepEqual(desktop.handoffs(), laptop.handoffs());

  const mending = await laptop.sync();
  assert.match(mending.warnings[0], /Someone else has changed or deleted 5 entries/);
  assert.deepEqual([idsOf(mending.sent), mending.received], [ids.slice(0, -1), []]);
  await colleague.sync();
  assert.deepEqual(colleague.handoffs(), laptop.handoffs());
});

test('a branch that was rolled back or deleted takes nothing away, and is filled again', async (t) => {
  const { laptop, desktop, colleague, onRemote } = createTeam(t);
  await laptop.build('s1', ['Fix the cart']);
  await laptop.sync();
  await laptop.build('s1', ['Fix the cart', 'Fixed']);
  await laptop.sync();
  await desktop.sync();
  for (const damage of [
    [`refs/heads/${BRANCH}`, `${BRANCH}~`],
    ['-d', `refs/heads/${BRANCH}`],
  ]) {
    onRemote('update-ref', ...damage);
    assert.match((await desktop.sync()).warnings.join(), /rewritten or deleted/);
    assert.deepEqual(idsOf((await laptop.sync()).sent), ['s1']);
    await desktop.sync();
  }
  await colleague.sync();
  for (const member of [desktop, colleague]) assert.deepEqual(member.handoffs(), { s1: ['Fix the cart', 'Fixed'] });
});

const NEEDS_KEYGEN = { skip: !findSystemProgram('ssh-keygen') && 'ssh-keygen is not installed' };

test("signing is as the user's git config has it", NEEDS_KEYGEN, async (t) => {
  const { laptop, desktop, colleague } = createTeam(t);
  const key = path.join(laptop.folder, 'key');
  for (const member of [laptop, desktop]) member.provide('ssh-keygen');
  spawnSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-C', '', '-f', key], { env: laptop.env });
  const signers = desktop.write('../signers', `laptop@example.com ${fs.readFileSync(`${key}.pub`, 'utf8')}`);
  const set = ({ git }, settings: object) => {
    for (const [name, value] of Object.entries(settings)) git(['config', '--global', name, value]);
  };
  set(laptop, { 'gpg.format': 'ssh', 'user.signingKey': key, 'commit.gpgSign': 'true' });
  set(desktop, { 'gpg.ssh.allowedSignersFile': signers, 'merge.verifySignatures': 'true' });
  await laptop.build('signed', ['Fix the cart']);
  await laptop.sync();
  assert.deepEqual(outcomesOf(await desktop.sync()), ['new signed']);
  await colleague.build('unsigned', ['Add tax']);
  await colleague.sync();
  assert.match((await desktop.sync(3)).message, /no signature that you trust/);
  assert.deepEqual(Object.keys(desktop.handoffs()), ['signed']);
});

test('with no project named, a sync does not call the remote up to date', async (t) => {
  const { laptop, remote } = createTeam(t);
  await laptop.build('s1', ['Fix the cart']);
  const { stdout } = laptop.run('handoff', ['sync', remote]);
  assert.match(stdout, /^Nothing new came from .*\nNo project is named, so nothing was sent/);
});
