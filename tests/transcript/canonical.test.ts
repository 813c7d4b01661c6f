import assert from 'node:assert/strict';
import { test } from 'node:test';
import { canonicalFormat } from '../../tools/transcript/canonical.ts';

function turnOf(record: Record<string, unknown>) {
  const turns: unknown[] = [];
  const sink = { info: {}, add: (turn: unknown) => turns.push(JSON.parse(JSON.stringify(turn))) };
  canonicalFormat.createReader(sink as never, undefined as never).read({ role: 'tool', text: 'x', ...record });
  return turns[0];
}

test('an adapter can state late output, reads, plans and reports', () => {
  const facts = {
    shell: 'powershell',
    running: true,
    outputFile: 'out.log',
    outputOf: 'c1',
    reads: ['a.js'],
    plan: { status: 'approved', text: 'Do it.', file: 'plan.md' },
    report: { task: 'Review' },
  };
  assert.deepEqual(turnOf(facts), { kind: 'result', text: 'x', ...facts });
});

test('such a fact of the wrong type reads as absent', () => {
  const wrong = {
    shell: 'bash',
    running: 'yes',
    outputFile: 1,
    outputOf: {},
    reads: 'a.js',
    plan: { status: 'x' },
    report: 1,
  };
  assert.deepEqual(turnOf(wrong), { kind: 'result', text: 'x' });
});
