// What OpenCode stores for the things that only its own interface can do, driven here through its HTTP server.
import assert from 'node:assert/strict';
import path from 'node:path';
import { describe, type TestContext, test } from 'node:test';
import { pasteableCommand } from '../../tools/harnesses/launch/pasteable-command.ts';
import { planInteractive, programFor } from '../../tools/harnesses/launch/plan.ts';
import { writeLaunchFiles } from '../../tools/harnesses/launch/run.ts';
import { makeScratchFolder } from '../../tools/harnesses/launch/scratch-folder.ts';
import { runProcessSync } from '../../tools/lib/process/run-sync.ts';
import { NATIVE_MESSAGES } from '../support/native-session.ts';
import { readStoredSessions, textsOf } from '../support/stored-sessions.ts';
import { startServer, until } from './rig/server.ts';
import { createStage, type Stage, subjects } from './rig/stage.ts';
import { onTerminal } from './rig/terminal.ts';

for (const subject of subjects.filter(({ harness }) => harness.name === 'opencode')) {
  const { harness, recipe } = subject;
  const isVersion2 = subject.name === 'opencode-2';
  const byServer = { skip: isVersion2 && 'It drives the server of OpenCode 1.' };

  async function withLiveSession(t: TestContext) {
    const stage = await createStage(t, subject);
    const server = await startServer(t, stage, ['opencode', 'serve', '--port=0']);
    const { id } = await server.post('/session', {});
    const send = (verb: string, body: object) => server.post(`/session/${id}/${verb}`, body);
    const say = (text: string) => send('message', { parts: [{ type: 'text', text }] });
    const sessions = () => readStoredSessions('opencode', stage.sandbox.surroundings);
    const read = async () =>
      (await sessions()).find((session) => session.id === id) ?? assert.fail('It is not listed.');
    return { stage, server, id, send, say, sessions, read };
  }

  async function writeNative({ sandbox }: Stage) {
    const session = { cwd: sandbox.cwd, title: 'Continuation: rounding', messages: NATIVE_MESSAGES };
    const { writeSession } = await programFor(harness);
    return (await writeSession?.(session, sandbox.surroundings))?.sessionId;
  }

  describe(`${subject.name}, in its own ways`, () => {
    test('shell mode, compaction and undo are read from the live database, and from an export', byServer, async (t) => {
      const { stage, id, send, say, read } = await withLiveSession(t);
      stage.model.script({ calls: [recipe.calls.shell('touch generated.txt')] }, { text: 'Made.' }, { text: 'Gone.' });
      await say('Generate it.');
      await send('shell', { agent: 'build', command: 'echo mine' });
      await send('summarize', { providerID: 'mock', modelID: 'mock-1' });
      const undone = await say('Delete everything.');
      assert.equal(textsOf((await read()).turns, 'prompt').length, 2);
      await send('revert', { messageID: undone.info.parentID });

      const { turns, warnings } = await read();

      const kinds = turns.map(({ kind }) => kind).filter((kind) => kind !== 'context');
      assert.deepEqual([kinds, warnings], [['prompt', 'call', 'result', 'message', 'shell-command', 'summary'], []]);
      assert.deepEqual(turns[2]?.files, [path.join(stage.sandbox.cwd, 'generated.txt')]);
      const exported = runProcessSync(['opencode', 'export', id], { surroundings: stage.sandbox.surroundings });
      await stage.kit('handoff', ['build', '--source', stage.sandbox.write('../export.json', exported.stdout)]);
      const { prompts, finalText } = JSON.parse((await stage.kit('handoff', ['show', id, '--json'])).stdout);
      assert.deepEqual([prompts.length, finalText], [1, 'Made.']);
    });

    test(
      "an answer and a refusal's reason are the user's words, and a sub-agent's task is not",
      byServer,
      async (t) => {
        const { stage, server, id, say, sessions, read } = await withLiveSession(t);
        const question = { question: 'Which rate?', header: 'Rate', options: [{ label: '19%', description: 'Usual' }] };
        const task = { description: 'Search', prompt: 'Find the rates.', subagent_type: 'general' };
        stage.model.script(
          { calls: [{ name: 'question', input: { questions: [question] } }] },
          { calls: [recipe.calls.write(path.join(stage.sandbox.home, 'outside.txt'), 'x')] },
          { calls: [{ name: 'task', input: task }] },
        );
        const reply = async (kind: string, body: object) => {
          const asked = await until(async () => (await server.get(`/${kind}`))[0]);
          await server.post(`/${kind}/${asked.id}/reply`, body);
        };

        const turn = say('Add tax.');
        await reply('question', { answers: [['19%']] });
        await reply('permission', { reply: 'reject', message: 'Stay in the project.' });
        await turn;

        const { turns } = await read();
        assert.match(textsOf(turns, 'answer').join(), /Which rate\?\nAnswered: 19%.*Answered: Stay in the project\./s);
        const child = (await sessions()).find(({ stored }) => stored.isSubagent);
        assert.deepEqual([child?.parentSession, child?.id], [id, turns.find((each) => each.subagent)?.subagent?.id]);
        assert.deepEqual(textsOf(child?.turns ?? [], 'delegation'), ['Find the rates.']);
      },
    );

    test('a native session written with no model resumes on the default one', async (t) => {
      const stage = await createStage(t, subject);
      const outcome = await stage.run({ prompt: 'Go on.', resume: await writeNative(stage), model: undefined });
      assert.deepEqual([outcome.ok, stage.lastRequest().model], [true, 'mock-1'], JSON.stringify(outcome));
    });

    test('at the terminal, the chosen effort reaches the model', async (t) => {
      const stage = await createStage(t, subject);
      const { surroundings } = stage.sandbox;
      const request = { surroundings, scratch: makeScratchFolder(surroundings), model: recipe.model };
      const plan = await planInteractive(harness, { ...request, prompt: 'Think.', effort: 'high' });
      // OpenCode 2 stores the effort only with a reply, so one must be complete before the session is ended.
      stage.model.script({ calls: [recipe.calls.shell('true')] });

      await onTerminal(stage, pasteableCommand(plan), () => stage.model.requests.length > 1);

      assert.equal(recipe.effortIn?.(stage.lastRequest().body), 'high');
      assert.equal((await readStoredSessions('opencode', surroundings))[0]?.effort, 'high');
    });

    test('at the terminal, a resumed session gets its message and reads the file unasked', async (t) => {
      const stage = await createStage(t, subject);
      const { surroundings } = stage.sandbox;
      const [scratch, resume] = [makeScratchFolder(surroundings), await writeNative(stage)];
      const plan = await planInteractive(harness, { surroundings, scratch, resume, prompt: 'Mind the cents.' });
      writeLaunchFiles(plan);
      stage.model.script({
        calls: [{ name: 'read', input: { [isVersion2 ? 'path' : 'filePath']: path.join(scratch, 'prompt.md') } }],
      });

      await onTerminal(stage, pasteableCommand(plan), () => stage.model.requests.length > 1);

      assert.match(stage.lastRequest().text, /The helper is in tax\.js.*Mind the cents\./s);
    });
  });
}
