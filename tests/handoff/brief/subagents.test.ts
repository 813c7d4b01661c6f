import assert from 'node:assert/strict';
import { test } from 'node:test';
import { unreportedItems } from '../../../tools/handoff/brief/subagent-items.ts';
import { finalSubagents, followSubagents } from '../../../tools/handoff/digest/subagents.ts';

const pointer = (id, task = '') => ({ kind: 'subagent', text: task, subagent: { id } });
const report = (fields = {}) => ({ kind: 'result', text: 'Found it.', report: fields });
const OTHER = { kind: 'message', text: 'Waiting.' };

function subagentsOf(...turns) {
  const state = { byId: new Map(), reports: [] };
  for (const [index, turn] of turns.entries()) followSubagents(state, { ...turn, seq: index + 1 });
  return finalSubagents(state);
}

const reportsOf = (...turns) => subagentsOf(...turns).map(({ id, reportSeq }) => [id, reportSeq]);

test('a report that comes long after the launch is found by the id or by the task', () => {
  const launches = [pointer('a'), pointer('b', 'Find the tests'), pointer('c')];
  assert.deepEqual(
    reportsOf(...launches, OTHER, OTHER, report({ agents: ['a'] }), report({ task: 'Find the tests' })),
    [
      ['a', 6],
      ['b', 7],
      ['c', undefined],
    ],
  );
});

test("a pointer takes the report just before it, unless that is another's", () => {
  assert.deepEqual(reportsOf(report(), pointer('a')), [['a', 1]]);
  assert.deepEqual(reportsOf(report({ agents: ['b'] }), pointer('a')), [['a', undefined]]);
  assert.deepEqual(reportsOf(report({ task: 'Lint' }), pointer('a', 'Test')), [['a', undefined]]);
});

test('the brief lists only the sub-agents whose report it does not quote', () => {
  const subagents = subagentsOf(
    pointer('a'),
    pointer('b'),
    pointer('c'),
    report({ agents: ['a'] }),
    report({ agents: ['b'] }),
  );

  const items = unreportedItems({ subagents, findings: [{ seq: 4, kind: 'report' }] });

  const listed = items.map((item) => item.render(1000).text).join('');
  assert.match(listed, /`c` \(#3\): no report of it was found.*\n- `b` \(#2\) reported in #5/);
  assert.doesNotMatch(listed, /`a`/);
});
