import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { createSandbox } from '../support/sandbox.ts';

const DAMAGE = '{"format": "handoff-ki';

function createUser(t: TestContext) {
  const sandbox = createSandbox(t);
  const config = path.join(sandbox.home, '.config/handoff-kit');
  const handoff = (line: string, cwd = sandbox.cwd) =>
    sandbox.run('handoff', line.split(' '), { cwd, env: { HANDOFFS_ROOT: '' } });
  return {
    ...sandbox,
    handoff,
    damage: (name: string) => sandbox.write(path.join(config, name), DAMAGE),
    faults: (cwd?: string) => JSON.stringify(handoff('doctor --json', cwd).json().faults),
    keptAside(name: string) {
      const [time] = fs.readdirSync(path.join(config, 'damaged'));
      return fs.readFileSync(path.join(config, 'damaged', time, name), 'utf8');
    },
  };
}

test('damaged consent names a cure that grants nothing, and doctor finds it', (t) => {
  const { handoff, damage, faults, keptAside } = createUser(t);
  handoff('qa consent grant --global');
  damage('qa-consent.json');

  const refusal = handoff('qa consent status --global');
  assert.equal(refusal.status, 1);
  assert.match(refusal.stderr, /qa-consent\.json is damaged.*run: handoff qa consent revoke --global$/m);
  assert.match(faults(), /qa-consent\.json.*handoff qa consent revoke --global/);

  assert.match(handoff('qa consent revoke --global').stderr, /none of your earlier choices in it holds/);
  assert.equal(handoff('qa consent status --global --json').json().granted, false);
  assert.equal(keptAside('qa-consent.json'), DAMAGE);
  assert.doesNotMatch(faults(), /qa-consent/);
});

test('damaged trust is given anew to one project, and to no other', (t) => {
  const { handoff, damage, faults, keptAside, write, cwd } = createUser(t);
  const [one, other] = ['one', 'other'].map((name) => path.join(cwd, name));
  for (const project of [one, other]) {
    write(path.join(project, 'handoff.config.json'), '{"root": "store"}');
    handoff('config trust', project);
  }
  damage('trusted-roots.json');

  assert.match(handoff('list', one).stderr, /trusted-roots\.json is damaged.*run: handoff config trust$/m);
  assert.match(faults(one), /handoff config trust/);

  assert.equal(handoff('config trust', one).status, 0);
  assert.equal(handoff('list', one).status, 0);
  assert.match(handoff('list', other).stderr, /"root" moves your transcripts/);
  assert.equal(keptAside('trusted-roots.json'), DAMAGE);
});

test('damaged trust is found and mended outside any project', (t) => {
  const { handoff, damage, faults } = createUser(t);
  damage('trusted-roots.json');
  assert.match(faults(), /trusted-roots\.json.*handoff config trust/);

  assert.equal(handoff('config trust').status, 0);

  assert.doesNotMatch(faults(), /trusted-roots/);
  assert.equal(handoff('config trust').status, 2);
});
