// What DSH logs for the things that only its web page can do, and what the launch plugin adds to it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { readStoredSessions, textsOf } from '../support/stored-sessions.ts';
import { startWeb } from './rig/dsh-web.ts';
import { until } from './rig/server.ts';
import { createStage, type Stage, subjects } from './rig/stage.ts';

const sessionsOn = ({ sandbox }: Stage) => readStoredSessions('dsh', sandbox.surroundings);

for (const subject of subjects.filter(({ harness }) => harness.name === 'dsh')) {
  const { calls } = subject.recipe;

  describe('dsh, in its own ways', () => {
    test("a headless session is titled and goes on under its id, and the user's saved model stays", async (t) => {
      const stage = await createStage(t, subject);
      const settings = () => fs.readFileSync(path.join(stage.sandbox.home, '.dsh/settings.yaml'), 'utf8');
      const saved = settings();
      stage.model.script({ text: 'First answer.' }, { text: 'Second answer.' }, { status: 400, text: 'No more.' });
      const { sessionId } = await stage.run({ prompt: 'First question.', title: 'Continuation: tax' });

      const second = await stage.run({ prompt: 'Second question.', resume: sessionId });
      const third = await stage.run({ prompt: 'Third question.', resume: sessionId });

      assert.deepEqual([second.ok && second.text, second.sessionId], ['Second answer.', sessionId]);
      assert.match(third.ok ? 'It passed for a success.' : third.error, /No more\./);
      assert.match(stage.lastRequest().text, /First question\..*First answer\..*Second question\./s);
      const titles = (await sessionsOn(stage)).map(({ title }) => title);
      assert.deepEqual([titles, settings()], [['Continuation: tax'], saved]);
    });

    test('a long output, a background job and a timeout keep their true exit codes', async (t) => {
      const stage = await createStage(t, subject, { permissive: true });
      const shell = (command: string, more = {}) => {
        const call = calls.shell(command);
        return { calls: [{ ...call, input: { ...call.input, ...more } }] };
      };
      stage.model.script(
        shell(`node -e "console.log('line\\n'.repeat(12000)); process.exitCode = 4"`),
        shell('sleep 30', { timeoutMs: 200 }),
        shell('exit 5', { run_in_background: true }),
        ({ text }) => {
          const input = { job_id: /started background job (\S+)/.exec(text)?.[1], wait: true };
          return { calls: [{ name: 'job_output', input }] };
        },
      );
      await stage.run({ prompt: 'Run them.' });

      const [{ id = '', stored }] = await sessionsOn(stage);
      await stage.kit('handoff', ['build', '--source', stored.location]);
      const { commands } = JSON.parse((await stage.kit('handoff', ['show', id, '--json'])).stdout);
      assert.deepEqual(
        commands.map(({ exitCode }) => exitCode),
        [4, null, 5],
      );
    });

    test('a /goal is the prompt, and a message still queued at shutdown is kept', async (t) => {
      const stage = await createStage(t, subject, { permissive: true });
      const web = await startWeb(t, stage);
      const id = await web.newSession();
      stage.model.script({ calls: [calls.shell('sleep 60')] });

      await web.command(id, '/goal Make the tests pass');
      await until(async () => (await web.events(id, 'tool/call')).length > 0);
      await web.send(id, 'Leave the API alone.');
      await until(async () => (await sessionsOn(stage))[0]?.turns.some(({ kind }) => kind === 'queued'));
      await web.stop();

      const [{ turns, warnings }] = await sessionsOn(stage);
      assert.deepEqual(textsOf(turns, 'prompt'), ['Make the tests pass']);
      assert.deepEqual([textsOf(turns, 'queued'), warnings], [['Leave the API alone.'], []]);
    });
  });
}
