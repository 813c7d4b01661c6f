import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { crush } from '../../../tools/harnesses/crush/index.ts';
import { program } from '../../../tools/harnesses/crush/program.ts';
import { planHeadless } from '../../../tools/harnesses/launch/plan.ts';
import { createMachine, SKILL } from '../../install/machine.ts';

const REQUEST = { surroundings: { cwd: '/shop', env: {}, platform: 'linux' }, scratch: '/scratch' } as const;

test('a prompt that starts like a flag stays a prompt', async () => {
  const plan = await planHeadless(crush, { ...REQUEST, prompt: '--yolo\nGo on.', access: 'write', model: 'a/b' });
  assert.deepEqual(plan.command, ['crush', 'run', '--quiet', '--model=a/b', '--', '--yolo\nGo on.']);
  assert.equal(plan.stdin, undefined);
});

test('it is refused as a read-only reviewer, and a model for the terminal is refused, not dropped', async () => {
  await assert.rejects(planHeadless(crush, { ...REQUEST, prompt: 'Review.', access: 'read-only' }), /locked down/);
  assert.throws(() => program.interactive({ ...REQUEST, model: 'm' }, undefined), /only in a headless run/);
});

test('the skill and the server go where Crush looks, and its other settings stay', (t) => {
  const { at, kit, read, readJson, write } = createMachine(t);
  const [file, settings] = ['.config/crush/crush.json', '{\n  "options": { "disable_metrics": true }\n}\n'];
  write(file, settings);

  kit('install', '--mcp');

  const skill = at('.config/crush/skills', SKILL);
  assert.ok(fs.existsSync(`${skill}/SKILL.md`));
  assert.deepEqual(readJson(file).mcp, {
    'handoff-kit': { type: 'stdio', command: `${skill}/bin/handoff`, args: ['mcp'] },
  });
  kit('remove');
  assert.equal(read(file), settings);
});
