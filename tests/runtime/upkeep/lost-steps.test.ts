import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { toRanges } from '../../../tools/lib/ledger/ranges.ts';
import { StepStates } from '../../../tools/runtime/jobs/step-states.ts';
import { recordsOfLostSteps } from '../../../tools/runtime/upkeep/lost-steps.ts';

const STEPS = 8;
const PLAN = { kind: 'commands', jobs: 1, steps: Array(STEPS).fill({ command: ['true'] }) };

const ran = (exit_code) => [
  { type: 'decision', verdict: 'ALLOWED' },
  { type: 'process' },
  { type: 'outcome', exit_code },
];
const RECORDS = {
  succeeds: ran(0),
  fails: ran(1),
  'is refused': [{ type: 'decision', verdict: 'DENIED' }],
  'is skipped': [{ type: 'skip' }],
};

/** The journal of a job and its resumptions. Each pass goes through the unfinished steps in order, as far as it gets. */
function journalOf(passes: string[][]) {
  const records = [];
  for (const [index, fate] of passes.flatMap((fates) => [...fates.entries()])) {
    const step = index + 1;
    if (new StepStates(records).isFinished(step)) continue;
    const canBe = fate !== 'is skipped' || records.some((record) => record.step === step);
    for (const record of RECORDS[canBe ? fate : 'succeeds']) records.push({ seq: records.length + 1, step, ...record });
  }
  return records;
}

function afterLosing(records, lost: number[], hasCheckpoint = true) {
  const kept = records.filter(({ seq }) => !lost.includes(seq));
  const finished = hasCheckpoint ? new StepStates(records).finished : undefined;
  const added = recordsOfLostSteps(PLAN, kept, { seqs: toRanges(lost), finished, mayGoFurther: false });
  return new StepStates([...kept, ...added]);
}

const numbersIn = (states, ...names) => states.inState(...names).map(([step]) => step);

test('whatever is lost, no step that succeeded would simply run again, and no unfinished one counts as finished', () => {
  const passes = fc.array(fc.array(fc.constantFrom(...Object.keys(RECORDS)), { maxLength: STEPS }), {
    minLength: 1,
    maxLength: 3,
  });
  const gaps = fc.array(fc.tuple(fc.nat(40), fc.nat(9)), { minLength: 1, maxLength: 3 });
  const property = fc.property(passes, gaps, fc.boolean(), (fates, stretches, hasCheckpoint) => {
    const records = journalOf(fates);
    const isLost = (seq) => stretches.some(([from, more]) => seq >= from && seq <= from + more);
    const truth = new StepStates(records);
    const found = afterLosing(records, records.map(({ seq }) => seq).filter(isLost), hasCheckpoint);
    for (const step of numbersIn(truth, 'done')) assert.ok(numbersIn(found, 'done', 'begun').includes(step));
    for (const step of numbersIn(found, 'done')) assert.ok(truth.isFinished(step));
  });
  fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 500), seed: Number(process.env.FUZZ_SEED ?? 1) });
});

test('one lost record casts doubt on no step but its own', () => {
  const records = journalOf([['succeeds', 'succeeds', 'fails']]);
  for (const { seq } of records) {
    const found = afterLosing(records, [seq]);
    assert.deepEqual([numbersIn(found, 'done'), numbersIn(found, 'begun', 'failed')], [[1, 2], [3]], `record ${seq}`);
  }
});
