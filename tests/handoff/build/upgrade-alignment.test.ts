// A made-up format, each of whose records says what an earlier reader and today's make of it.
import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { buildFromTranscript } from '../../../tools/handoff/build/build.ts';
import { recentTurns } from '../../../tools/handoff/continuation/native-history.ts';
import { MANIFEST, MANIFEST_FORMAT, readManifest } from '../../../tools/handoff/store/manifest.ts';
import { checkView } from '../../../tools/handoff/store/verify.ts';
import { readPayload, turnsInOrder, turnsOf, withView } from '../../../tools/handoff/store/view.ts';
import { bufferSource } from '../../../tools/lib/files/byte-source.ts';
import { findHome } from '../../../tools/lib/handoff-root.ts';
import { rangesInclude } from '../../../tools/lib/ledger/ranges.ts';
import { writeSealed } from '../../../tools/lib/seal/seal.ts';
import { TimelineIndexes } from '../../../tools/panel/handoffs/timeline-index.ts';
import { openTranscript } from '../../../tools/transcript/transcript.ts';
import { jsonLines } from '../../support/claude-log.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { createSandbox } from '../../support/sandbox.ts';

const formatOf = (reading: string) => ({
  name: 'made-up',
  recognises: () => true,
  createReader: (conversation) => ({
    state: undefined,
    read(record) {
      if (record.back !== undefined) conversation.moveTo(conversation.positionOf(record.back) ?? 0);
      for (const turn of record[reading] ?? record.both ?? []) conversation.add({ ts: record.ts, ...turn });
      if (record.id !== undefined) conversation.mark(record.id);
    },
  }),
});

function createBench(t) {
  const home = findHome(createSandbox(t).surroundings);
  const build = (records, reading: string, session = 's1') => {
    const transcript = openTranscript(bufferSource('log', Buffer.from(jsonLines(records))), [formatOf(reading)]);
    const { folder } = buildFromTranscript(home, transcript, { session });
    if (reading !== 'today') {
      writeSealed(path.join(folder, MANIFEST), MANIFEST_FORMAT, { ...readManifest(folder), edition: undefined });
    }
    return withView(folder, (view) => {
      checkView(view);
      const { timeline } = view.manifest;
      const live = [...turnsInOrder(view)];
      const abandoned = [...turnsOf(view)].filter(({ seq }) => !rangesInclude(timeline.live, seq));
      assert.equal(timeline.abandonedTurns, abandoned.length);
      return { view, timeline, live, abandoned, payload: readPayload(view) };
    });
  };
  const upgrade = (records, later = records) => {
    build(records, 'earlier');
    return build(later, 'today');
  };
  return { build, upgrade };
}

const prompt = (text: string) => ({ kind: 'prompt', text });
const message = (text: string) => ({ kind: 'message', text });
const context = (text: string) => ({ kind: 'context', text });
const timed = (...records) => records.map((record, index) => ({ ts: new Date(index * 1000).toISOString(), ...record }));
const listed = (turns) => turns.map(({ seq, text }) => `#${seq} ${text}`);

const WITH_INSERTIONS = timed(
  { earlier: [prompt('<app>open</app> Fix it')], today: [context('<app>open</app>'), prompt('Fix it')] },
  { both: [message('How?')] },
  { today: [prompt('Gently'), prompt('And soon')] },
  { both: [message('Done')] },
  { both: [prompt('Thanks')] },
);

test('new turns get the next numbers, and are read where they happened', async (t) => {
  const { view, timeline, live, abandoned, payload } = createBench(t).upgrade(WITH_INSERTIONS);
  const inOrder = ['#5 <app>open</app>', '#1 Fix it', '#2 How?', '#6 Gently', '#7 And soon', '#3 Done', '#4 Thanks'];
  assert.deepEqual([listed(live), abandoned, timeline.inserted], [inOrder, [], [[5, 7]]]);
  assert.deepEqual(
    live.map(({ follows }) => follows),
    [0, undefined, undefined, 2, 2, undefined, undefined],
  );
  assert.deepEqual(listed(payload.prompts), ['#1 Fix it', '#6 Gently', '#7 And soon', '#4 Thanks']);
  assert.deepEqual(listed(recentTurns(view).turns), inOrder.slice(1));
  const paged = await new TimelineIndexes().of(path.join(view.folder, 'timeline.jsonl'), timeline);
  assert.deepEqual(
    paged.map(({ seq }) => seq),
    [5, 1, 2, 6, 7, 3, 4],
  );
});

test('a source that has grown is upgraded as it was, and then read on', (t) => {
  const { build, upgrade } = createBench(t);
  const grown = [...WITH_INSERTIONS, { both: [message('Welcome')] }];
  assert.deepEqual(listed(upgrade(WITH_INSERTIONS, grown).live.slice(-2)), ['#4 Thanks', '#8 Welcome']);
  const again = build([...grown, { both: [prompt('Bye')] }], 'today');
  assert.deepEqual([listed(again.live.slice(-2)), again.abandoned], [['#8 Welcome', '#9 Bye'], []]);
});

test('a turn that the reader now drops stays readable, and the later ones keep their numbers', (t) => {
  const { live, abandoned } = createBench(t).upgrade(
    timed({ both: [prompt('Go')] }, { earlier: [prompt('Stock text')] }, { both: [message('Done')] }),
  );
  assert.deepEqual([listed(live), listed(abandoned)], [['#1 Go', '#3 Done'], ['#2 Stock text']]);
});

test('where the source was edited, no stored text is replaced', (t) => {
  const saying = (text: string) => timed({ both: [prompt('Go')] }, { both: [message(text)] }, { both: [prompt('On')] });
  const { live, abandoned } = createBench(t).upgrade(saying('First'), saying('Other'));
  assert.deepEqual([listed(live), listed(abandoned)], [['#1 Go', '#4 Other', '#3 On'], ['#2 First']]);
});

test('a turn that had left the source comes back under its number', (t) => {
  const { build } = createBench(t);
  const [go, first, on] = timed({ both: [prompt('Go')] }, { both: [message('First')] }, { both: [prompt('On')] });
  build([go, first], 'earlier');
  build([go, on], 'earlier');
  assert.deepEqual(listed(build([go, first, on], 'today').live), ['#1 Go', '#2 First', '#3 On']);
});

test("what a turn took from a sub-agent's log stands", (t) => {
  const pointer = (found: object) => [{ kind: 'subagent', text: '', subagent: { id: 'agent-1', ...found } }];
  const { payload } = createBench(t).upgrade([
    { both: [prompt('Go')] },
    { earlier: pointer({ finalText: 'Found it' }), today: pointer({}) },
  ]);
  assert.deepEqual(
    payload.subagents.map(({ seq, finalText }) => [seq, finalText]),
    [[2, 'Found it']],
  );
});

test('thousands of turns in a row may be new', (t) => {
  const many = Array.from({ length: 5000 }, (_, index) => context(`Note ${index}`));
  const { live } = createBench(t).upgrade([{ both: [prompt('Go')] }, { today: many }, { both: [message('Done')] }]);
  assert.deepEqual(listed(live.slice(-2)), ['#5002 Note 4999', '#2 Done']);
});

test('through two upgrades of any tree, each record keeps its number and the conversation is that of a first build', (t) => {
  const { build } = createBench(t);
  const word = fc.constantFrom('yes', 'no', 'go on');
  const turn = fc.record({ kind: fc.constantFrom('prompt', 'message', 'context'), text: word });
  const turns = fc.array(turn, { maxLength: 3 });
  const back = fc.option(fc.nat(8).map(String), { nil: undefined, freq: 2 });
  const log = fc.array(fc.record({ earlier: turns, between: turns, today: turns, back }), { maxLength: 9 });
  let runs = 0;
  const property = fc.property(log, (generated) => {
    const records = timed({ both: [prompt('Go')] }, ...generated.map((record, id) => ({ ...record, id: `${id}` })));
    const session = `run-${++runs}`;
    let before = build(records, 'earlier', session);
    for (const reading of ['between', 'today']) {
      const after = build(records, reading, session);
      const times = new Map([...after.live, ...after.abandoned].map(({ seq, ts }) => [seq, ts]));
      const moved = [...before.live, ...before.abandoned].filter(({ seq, ts }) => times.get(seq) !== ts);
      const texts = new Map([...after.live, ...after.abandoned].map(({ seq, text }) => [seq, text]));
      for (const { seq, text } of moved) assert.equal(texts.get(seq), text);
      const said = ({ live }) => live.map(({ kind, text, ts }) => [kind, text, ts]);
      assert.deepEqual(said(after), said(build(records, reading, `${session}-${reading}`)));
      before = after;
    }
    const reread = build([...records, {}], 'today', session);
    assert.deepEqual(reread.timeline, before.timeline);
  });
  fc.assert(property, { ...FUZZ, numRuns: Math.ceil(FUZZ.numRuns / 10) });
});
