import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createStage, SOURCE } from './stage.ts';

const turns = (amount: number) => Array.from({ length: amount }, (_, index) => `第 ${index + 1} turn`);

test('a timeline is paged by number, by turn and by class, and follows a new capture', async (t) => {
  const { writeSession, post, get } = await createStage(t);
  const id = SOURCE;
  writeSession([...turns(120), 'long '.repeat(1_000).trim()]);
  await post('handoff/capture', { id });
  const span = async (query = {}) => {
    const { turns: shown, page, pages } = await get('handoff/timeline', { id, ...query });
    return [shown[0].text, shown.at(-1).seq, page, pages];
  };
  assert.deepEqual(await span(), ['第 1 turn', 50, 1, 3]);
  assert.deepEqual(await span({ turn: '100' }), ['第 51 turn', 100, 2, 3]);
  assert.deepEqual(await span({ turn: '101' }), ['第 101 turn', 121, 3, 3]);
  assert.deepEqual(await span({ page: '99' }), ['第 101 turn', 121, 3, 3]);
  assert.deepEqual(await span({ class: 'AGENT', page: '2' }), ['第 102 turn', 120, 2, 2]);
  assert.equal((await get('handoff/timeline', { id, page: '3' })).turns.at(-1).omittedChars, 2_999);
  assert.equal((await get('handoff/turn', { id, turn: '121' })).turn.text.length, 4_999);
  assert.equal((await get('handoff/turn', { id, turn: '122' })).code, 'NOT_FOUND');

  const { stamps } = await get('pulse');
  writeSession(turns(160), id, '2999-01-01T00:00:00.000Z');
  assert.equal((await get('handoffs')).conversations[0].behind, true);
  await post('handoff/capture', { id });
  assert.notEqual((await get('pulse')).stamps.handoffs, stamps.handoffs);
  assert.equal((await get('handoff/timeline', { id, page: '99' })).turns.at(-1).text, '第 160 turn');
});

test('an edited timeline breaks the seal and is not shown, even after it was indexed', async (t) => {
  const { writeSession, post, get } = await createStage(t);
  const id = SOURCE;
  writeSession(turns(4));
  await post('handoff/capture', { id });
  const { seal } = await get('handoff/proof', { id });
  assert.equal(seal.ok, true);
  assert.equal((await get('handoff/timeline', { id })).total, 4);

  const file = path.join(seal.folder, 'timeline.jsonl');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('3 turn', '3 TURN'));
  const broken = await get('handoff/proof', { id });
  assert.deepEqual([broken.seal.record, broken.gate.reasons[0].code], [3, 'seal_broken']);
  assert.equal((await get('handoff/timeline', { id })).code, 'CORRUPT');
});

test('one id in two projects gives two links that both open', async (t) => {
  const { sandbox, writeSession, get } = await createStage(t);
  const source = writeSession(turns(2));
  for (const project of ['one', 'two']) sandbox.run('handoff', ['build', '--source', source, '--project', project]);
  const references = (await get('handoffs')).conversations.map(({ reference }) => reference).sort();
  assert.deepEqual(references, [`one/${SOURCE}`, `two/${SOURCE}`]);
  assert.equal((await get('handoff', { id: references[1] })).stored.project, 'two');
  assert.deepEqual((await get('search', { words: '第 2' })).hits.map(({ reference }) => reference).sort(), references);
});
