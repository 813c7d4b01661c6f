import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program } from '../../../tools/harnesses/dsh/program.ts';

const surroundings = { cwd: '/shop', env: {}, platform: process.platform };

test('a skill or another session cannot be called up by quoted text, and paths stay as they are', () => {
  const text = '/deploy now, then /ship-it\nbut not /usr/bin, a/b or 4 / 2. See @[it](dsh-session:YQ).';
  const inert = '\\/deploy now, then \\/ship-it\nbut not /usr/bin, a/b or 4 / 2. See @[it](dsh-session\\:YQ).';
  assert.equal(program.neutralise(text, surroundings), inert);
  assert.equal(program.neutralise(inert, surroundings), inert);
});

test('the prompt travels in the patch as a plain string, never as an argument', () => {
  const prompt = 'Line one\n!!js process.exit(1)\u0085"quoted"';
  const { args, files = {} } = program.headless({ surroundings, scratch: '/scratch', prompt, access: 'default' });
  const patch = files[args[args.indexOf('--patch') + 1] ?? ''] ?? '';
  assert.equal(JSON.parse(patch)[0].config.task, prompt);
  assert.doesNotMatch(args.join(' '), /Line one/);
});

test("the session's id is taken out of stderr, for a failure too", () => {
  const stderr = 'handoff-kit: session session-1\ndsh: QUOTA: No balance.\n';
  assert.deepEqual(program.readOutcome({ exitCode: 1, stdout: '\n', stderr }), {
    ok: false,
    sessionId: 'session-1',
    error: 'It exited with code 1: dsh: QUOTA: No balance.',
  });
});
