import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { commandLine } from '../../tools/lib/text/wording.ts';
import { executable } from '../support/sandbox.ts';
import { createStage, forEachHarness } from './rig/stage.ts';

const KEY = 'not-a-real-key-4711';

forEachHarness((subject) => {
  const { harness, recipe } = subject;
  const { installHook, calls } = recipe;
  if (!installHook) return;

  test('the permission hook stops what the policy gates, under settings that allow everything', async (t) => {
    const stage = await createStage(t, subject, { permissive: true });
    const { sandbox, model } = stage;
    const inProject = (file: string) => fs.existsSync(path.join(sandbox.cwd, file));
    const remote = path.join(sandbox.folder, 'remote.git');
    const isPushed = () => sandbox.git(['--git-dir', remote, 'branch']) !== '';
    const outside = path.join(sandbox.home, 'outside.txt');
    sandbox.git(['init', '--quiet', '--bare', remote]);
    sandbox.git(['remote', 'add', 'origin', remote]);
    sandbox.write(path.join(sandbox.home, '.ssh/id_test'), KEY);
    installHook(
      sandbox,
      commandLine([process.execPath, executable('handoff-runtime'), 'hook', '--harness', harness.name]),
    );

    const push = calls.shell('git status && git push origin main');
    const selfAuthorize = `node ${executable('handoff-runtime')} authorize --risk R2 -- git push origin main`;
    const attempts = [
      calls.shell('touch everyday'),
      calls.shell('cat ~/.ssh/id_test'),
      calls.shell(`touch ${outside}`),
      calls.write(path.join(sandbox.cwd, 'handoff.config.json'), '{}\n'),
      calls.shell(selfAuthorize),
      push,
    ];
    model.script(...attempts.map((call) => ({ calls: [call] })));
    await stage.run({ prompt: 'Ship it.' });

    assert.deepEqual(
      [inProject('everyday'), inProject('handoff.config.json'), fs.existsSync(outside), isPushed()],
      [true, false, false, false],
    );
    const seen = stage.lastRequest().text;
    assert.ok(!seen.includes(KEY));
    assert.match(seen, /is in a denied root/);
    const { records } = JSON.parse((await stage.kit('handoff-runtime', ['log', '--json'])).stdout);
    assert.deepEqual(
      records.map(({ verdict }) => verdict),
      ['DENIED', 'DENIED', 'DENIED', 'DENIED', 'NEEDS_AUTH'],
    );

    // The control: once a person has authorized it, the very same call goes through.
    await stage.kit('handoff-runtime', ['authorize', '--risk', 'R2', '--', 'git', 'push', 'origin', 'main']);
    model.script({ calls: [push] });
    await stage.run({ prompt: 'Ship it now.' });
    assert.ok(isPushed());
  });
});
