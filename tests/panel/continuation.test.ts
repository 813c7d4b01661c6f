import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { MAX_NOTE_CHARS } from '../../tools/handoff/continuation/prompt.ts';
import { Drafts } from '../../tools/panel/continuation/drafts.ts';
import { createStage, eventually, SOURCE, type Stage } from './stage.ts';

async function previewed(stage: Stage) {
  stage.writeSession(['Add a discount. Keep total() as it is.', 'Half done.']);
  const preview = await stage.post('continuation/preview', { sessionId: SOURCE });
  const draft = { sessionId: SOURCE, draftId: preview.draftId };
  return { preview, draft, start: (choices = {}) => stage.post('continuation/start', { ...draft, ...choices }) };
}

test('a start spends its draft on one session, whose first message is the prompt that was shown', async (t) => {
  const stage = await createStage(t);
  const { preview, draft, start } = await previewed(stage);
  assert.deepEqual([preview.harness, preview.model, preview.reasoningEffort], ['claude-code', 'model-one', null]);
  assert.equal(preview.prompt, stage.sandbox.run('handoff', ['continue', SOURCE]).stdout);
  assert.equal(stage.sessions().length, 1);

  const choices = { reasoningEffort: 'high', supplement: 'Start with the tests.' };
  const { prompt } = await stage.post('continuation/prompt', { ...draft, ...choices });
  assert.equal(prompt, `${preview.prompt}\n## User supplement\nStart with the tests.\n`);
  const { sessionId, command } = await start(choices);
  for (const part of [`cd ${stage.sandbox.cwd} && claude `, sessionId, 'model-one', 'high'])
    assert.ok(command.includes(part), command);
  const { source } = stage.sessions().find(({ id }) => id === sessionId);
  assert.ok(fs.readFileSync(source, 'utf8').includes(JSON.stringify(prompt)));

  const again = await start();
  assert.deepEqual([again.code, again.started.sessionId, again.started.command], ['DRAFT_EXPIRED', sessionId, command]);
  assert.equal((await stage.get('handoff', { id: sessionId })).resume.command, command);
  assert.equal(stage.sessions().length, 2);
  const chainOf = async (id: string) =>
    (await stage.get('handoff', { id })).stored.chain.map((link) => [link.id, link.distance]);
  assert.deepEqual(await chainOf(SOURCE), [
    [SOURCE, 0],
    [sessionId, 1],
  ]);
  assert.deepEqual(await chainOf(sessionId), [
    [SOURCE, -1],
    [sessionId, 0],
  ]);
});

test('what the preview did not offer is refused before anything is created, and the draft is kept', async (t) => {
  const stage = await createStage(t);
  const { start } = await previewed(stage);
  const unoffered = [
    { harness: 'nonesuch' },
    { reasoningEffort: 'heroic' },
    { harness: 'opencode', reasoningEffort: 'high' },
    { model: '--flag' },
  ];
  for (const choices of unoffered) assert.equal((await start(choices)).code, 'NOT_OFFERED', JSON.stringify(choices));
  assert.equal((await start({ supplement: 'x'.repeat(MAX_NOTE_CHARS + 1) })).code, 'BAD_BODY');
  assert.equal((await start({ sessionId: 'another' })).code, 'DRAFT_EXPIRED');
  assert.equal((await stage.post('continuation/preview', { sessionId: 'another' })).code, 'NOT_FOUND');
  assert.equal(stage.sessions().length, 1);

  const { command } = await start({ harness: 'codex', model: null, supplement: '😀'.repeat(MAX_NOTE_CHARS) });
  assert.match(command, /codex resume/);
  assert.doesNotMatch(command, /model-one/);
});

test('a second start is refused while one runs, and a failure before creation allows a retry', async (t) => {
  const stage = await createStage(t);
  const { start } = await previewed(stage);
  const [begun, go] = ['begun', 'go'].map((name) => path.join(stage.sandbox.folder, name));
  stage.sandbox.provide('sleep');
  const failSlowly = `: > ${begun}; until [ -e ${go} ]; do sleep 0.05; done; echo "No room" >&2; exit 1`;
  stage.install('opencode', `[ "$1" = --version ] && echo 1.19.5 && exit; ${failSlowly}`);
  const first = start({ harness: 'opencode', model: 'mock/one' });
  await eventually(() => fs.existsSync(begun));
  assert.equal((await start()).code, 'ALREADY_RUNNING');
  assert.equal((await stage.post('continuation/preview', { sessionId: SOURCE })).code, 'ALREADY_RUNNING');

  fs.writeFileSync(go, '');
  const { code, message, sessionId } = await first;
  assert.deepEqual([code, sessionId], ['CREATE_FAILED', undefined]);
  assert.match(message, /No room/);
  assert.equal((await start()).ok, true);
});

test('a failure after creation names the session, and spends the draft', async (t) => {
  const stage = await createStage(t);
  const { start } = await previewed(stage);
  fs.rmSync(stage.sandbox.root, { recursive: true });
  fs.writeFileSync(stage.sandbox.root, 'not a folder');
  const { code, sessionId, command } = await start();
  assert.equal(code, 'CAPTURE_FAILED');
  assert.ok(command.includes(sessionId));
  assert.ok(stage.sessions().some(({ id }) => id === sessionId));
  assert.equal((await start()).code, 'DRAFT_EXPIRED');
});

test('a harness whose sessions cannot be written gets the command that starts one', async (t) => {
  const stage = await createStage(t);
  const { created, command } = await (await previewed(stage)).start({ harness: 'dsh' });
  assert.equal(created, false);
  assert.match(command, /&& dsh .*--patch/);
});

test('drafts last 15 minutes, one for each source and eight at most', () => {
  const drafts = new Drafts();
  const add = (id: string) => drafts.add({ reference: id, continuation: { origin: { id } } } as never, 0).id;
  const expired = { code: 'DRAFT_EXPIRED' };
  const [replaced, first] = [add('a'), add('a')];
  assert.throws(() => drafts.require('a', replaced, 0), expired);
  assert.equal(drafts.require('a', first, 15 * 60_000 - 1).id, first);
  assert.throws(() => drafts.require('a', first, 15 * 60_000), expired);

  const [second] = [...'bcdefgh'].map(add);
  assert.equal(drafts.require('a', first, 0).id, first);
  add('i');
  assert.throws(() => drafts.require('a', first, 0), expired);
  assert.equal(drafts.require('b', second, 0).id, second);
});
