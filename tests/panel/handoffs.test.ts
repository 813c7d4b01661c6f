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

test('uncaptured turns are redacted, are not stored, and keep their numbers when captured', async (t) => {
  const { sandbox, writeSession, post, get } = await createStage(t);
  const id = SOURCE;
  const secret = `ghp_${'a1B2'.repeat(9)}`;
  const read = async (route: string) => (await get(route, { id })).turns.map(({ seq, text }) => [seq, text]);
  writeSession([`Use ${secret}`, 'Done.']);
  const first = await read('session/timeline');
  assert.equal(first.length, 2);
  assert.ok(!JSON.stringify([first, await get('session/turn', { id, turn: '1' })]).includes(secret));
  assert.deepEqual(sandbox.run('handoff', ['list', '--json']).json(), []);
  await post('handoff/capture', { id });
  assert.deepEqual(await read('handoff/timeline'), first);

  writeSession([`Use ${secret}`, 'Done.', 'And more.', 'Also done.'], id, '2999-01-01T00:00:00.000Z');
  assert.equal((await get('handoff', { id })).stored.firstNewTurn, 3);
  const later = await read('session/timeline');
  await post('handoff/capture', { id });
  assert.deepEqual(await read('handoff/timeline'), [...first, ...later]);
});

test('a search covers tool output, ids, half a word of a title, and handoffs of other folders', async (t) => {
  const { sandbox, writeLog, post, get } = await createStage(t);
  writeLog('aaaa-1', (log) => [log.user('Mend the uploader.'), log.bash('make', 1, 'ECONNRESET => boom')]);
  const far = { cwd: path.join(sandbox.folder, 'far') };
  for (const id of ['bbbb-2', 'cccc-3']) writeLog(id, (log) => [log.user('Hi'), log.say('Uploads are retried.')], far);
  for (const id of ['aaaa-1', 'bbbb-2']) await post('handoff/capture', { id });
  const found = async (words: string, filter = {}) =>
    (await get('find', { words, ...filter })).found.map(({ conversation, lines }) =>
      [conversation.reference, ...lines.map(({ seq, speaker }) => `#${seq} ${speaker}`)].join(' '),
    );
  assert.deepEqual(await found('econnreset'), ['aaaa-1 #3 tool']);
  assert.deepEqual(await found('=>'), ['aaaa-1 #3 tool']);
  assert.deepEqual(await found('bbbb'), ['bbbb-2']);
  assert.deepEqual(await found('retry'), ['bbbb-2 #2 agent']);
  assert.deepEqual(await found('retry', { scope: 'all', before: '2025-01-01T00:00:00.000Z' }), []);
  assert.equal((await found('upload', { scope: 'all', project: 'far' })).length, 2);
  writeLog('dddd-4', (log) => log.user('Paginate the orders.'));
  assert.deepEqual(await found('pagi'), ['dddd-4']);
});

test('a handoff without its manifest is one damaged row, opens, and can be repaired', async (t) => {
  const { writeSession, damage, post, get } = await createStage(t);
  const id = SOURCE;
  writeSession(turns(2));
  await post('handoff/capture', { id });
  damage(id, 'manifest.json', 'finished');
  const { conversations, warnings } = await get('handoffs');
  const rows = conversations.map(({ title, condition }) => [title, condition.state]);
  assert.deepEqual([rows, warnings], [[['第 1 turn', 'damaged']], []]);
  assert.match((await get('handoff', { id })).condition.reason, /^manifest\.json: /);
  const search = await get('find', { words: 'nowhere' });
  assert.deepEqual([search.damaged.length, search.warnings], [1, []]);
  assert.equal((await post('handoff/repair', { id })).status, 'repaired');
  assert.equal((await get('handoffs')).conversations[0].condition.state, 'intact');
});

test('a visit begins at a review under way, else where there are sessions', async (t) => {
  const { sandbox, writeLog, developer, get } = await createStage(t);
  assert.deepEqual(await get('landing'), { ok: true, section: 'reviews' });
  writeLog('far', (log) => log.user('Hi'), { cwd: path.join(sandbox.folder, 'far') });
  assert.deepEqual(await get('landing'), { ok: true, section: 'handoffs', scope: 'all' });
  writeLog('near', (log) => log.user('Hi'));
  assert.deepEqual(await get('landing'), { ok: true, section: 'handoffs' });
  developer('start');
  assert.equal((await get('landing')).section, 'reviews');
  developer('close');
  assert.equal((await get('landing')).section, 'handoffs');
});
