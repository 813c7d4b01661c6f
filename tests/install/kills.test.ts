import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { sha256 } from '../../tools/lib/seal/sha256.ts';
import { createMachine, type Machine, SKILL, snapshot } from './machine.ts';

const KILLS = Number(process.env.FAULT_KILLS ?? 4);
const SEED = Number(process.env.FAULT_SEED ?? 20260114);
const INSTALL = ['install', '--harness', 'claude', '--hooks', '--guard', '--mcp'];
const HARNESS_LOCK = '.claude.json.lock';
const THEIRS = { model: 'opus', hooks: { Stop: [{ hooks: [{ type: 'command', command: 'notify' }] }] } };

/** Kills the process just before its Nth change to a folder, or else prints how many it made. */
const KILLER = `import fs from 'node:fs';
let changes = 0;
for (const name of ['renameSync', 'rmSync', 'rmdirSync', 'unlinkSync']) {
  const change = fs[name];
  fs[name] = (...args) => {
    if (++changes === Number(process.env.KILL_AT)) process.kill(process.pid, 'SIGKILL');
    return change(...args);
  };
}
process.on('exit', () => console.error(changes));`;

/** But for what a kill leaves beside the user's config, which is not the installer's to clear. */
function hashes({ sandbox }: Machine) {
  const files = Object.entries(snapshot(sandbox.home, (file) => sha256(fs.readFileSync(file))));
  return files.filter(([file]) => !/handoff\.config\.json\./.test(file));
}

const SCENARIOS = {
  install: { prepare: () => {}, args: INSTALL },
  update: {
    prepare(machine: Machine) {
      const old = { 'refs/OLD.md': 'old', 'refs/VALIDATOR.md': 'old', 'templates/brief.md': 'old' };
      machine.release('0.0.1', old).kit(...INSTALL);
      machine.write(`.claude/skills/${SKILL}/LICENSE`, 'edited');
    },
    args: ['update'],
  },
  'remove --mcp': { prepare: (machine: Machine) => machine.kit(...INSTALL), args: ['remove', '--mcp'] },
  remove: { prepare: (machine: Machine) => machine.kit(...INSTALL), args: ['remove'] },
};

for (const [name, { prepare, args }] of Object.entries(SCENARIOS)) {
  test(`${name}, killed at any point and run again, ends as if it had not been`, (t) => {
    const machine = createMachine(t);
    const { sandbox } = machine;
    machine.write('.claude/settings.json', JSON.stringify(THEIRS));
    prepare(machine);
    const start = path.join(sandbox.folder, 'start');
    fs.cpSync(sandbox.home, start, { recursive: true });
    const NODE_OPTIONS = `--import=${pathToFileURL(sandbox.write('../killer.mjs', KILLER))}`;
    const changes = Number(machine.expect(0, args, { env: { NODE_OPTIONS } }).stderr);
    const expected = hashes(machine);

    // Half are drawn from the last few changes, where the settings and the record are written.
    const point = fc.oneof(
      fc.integer({ min: 1, max: changes }),
      fc.integer({ min: Math.max(1, changes - 9), max: changes }),
    );
    for (const killAt of fc.sample(point, { seed: SEED, numRuns: KILLS, unbiased: true })) {
      fs.rmSync(sandbox.home, { recursive: true });
      fs.cpSync(start, sandbox.home, { recursive: true });

      const killed = sandbox.run('handoff-kit', args, { env: { NODE_OPTIONS, KILL_AT: String(killAt) } });

      assert.equal(killed.status, null);
      const { model, hooks } = machine.readJson('.claude/settings.json');
      assert.deepEqual([model, hooks.Stop[0]], [THEIRS.model, THEIRS.hooks.Stop[0]]);
      // The two releases have the same programs here. Between others, a hook may fail until the update is finished.
      const ours = hooks.Stop[1]?.hooks[0].command;
      if (ours) assert.equal(machine.shell(ours, { input: '{}' }).status, 0, `The hook is broken after ${killAt}.`);
      // Or else the next run would first wait for the lock on the file of MCP servers to go stale.
      if (fs.existsSync(machine.at(HARNESS_LOCK))) fs.utimesSync(machine.at(HARNESS_LOCK), 0, 0);
      machine.kit(...args);
      assert.deepEqual(hashes(machine), expected, `Killed at change ${killAt} of ${changes}.`);
    }
  });
}

test('installers that run at once all leave their part', async (t) => {
  const { sandbox, readJson } = createMachine(t);
  const runs = ['--hooks', '--guard', '--hooks'].map((flag) =>
    sandbox.start('handoff-kit', ['--harness', 'claude', flag]),
  );
  for (const { ended } of runs) assert.equal((await ended).status, 0);
  const lists = Object.values<unknown[]>(readJson('.claude/settings.json').hooks);
  assert.deepEqual(
    lists.map(({ length }) => length),
    [1, 1, 1, 1, 1],
  );
});
